import pytest

from extraction.files.columns import in_reading_order
from extraction.files.paragraphs import runs_of, text_of
from extraction.files.runs import TextRun

ROWS = [["Year", "Recipient", "Amount"], ["2021", "North Harbour Board", "1,250"], ["2022", "Library", "87"]]
CHINESE_ROWS = [["姓名", "性别", "民族"], ["张小三", "男", "汉"], ["李四", "女", "土家族"], ["王五", "男", "回族"]]
UNITS = [["Coal", "kg", "120"], ["Sand", "kg", "300"], ["Lime", "kg", "870"]]
PRICES = [["Coal", "$120"], ["Sand", "-1.2"], ["Lime", "$870"]]
FIGURES = [["2020", "2021"], ["12.5", "13.1"], ["22.5", "23.1"]]


def width(text):
    return len(text) * (5 if text.isascii() else 10)


def words(text, left, line, space=3):
    for word in text.split():
        yield TextRun(word, left, left + width(word), 14 * line, 10)
        left += width(word) + space


def lefts(rows, gap):
    widths = [max(map(width, column)) + gap for column in zip(*rows, strict=True)]
    return [sum(widths[:place]) for place in range(len(widths))]


def read(*lines):
    return text_of([runs_of([word for line in lines for word in line])]).splitlines()


@pytest.mark.parametrize("rows", [ROWS, [["No", "To", "Sum"], ROWS[1]], CHINESE_ROWS, FIGURES, UNITS, PRICES])
def test_close_cells_are_told_apart_by_the_rows_around_them(rows):
    cells = [words(cell, lefts(rows, 8)[at], line) for line, row in enumerate(rows) for at, cell in enumerate(row)]
    assert read(*cells) == ["\t".join(row) for row in rows]


@pytest.mark.parametrize("rows", [ROWS, CHINESE_ROWS, FIGURES])
def test_so_are_those_of_a_scan_whose_boxes_nearly_touch(rows):
    boxes = [
        TextRun(cell, left - 3, left + width(cell) + 3, 14 * line, 10)
        for line, row in enumerate(rows)
        for left, cell in zip(lefts(rows, 8), row, strict=True)
    ]
    assert text_of([in_reading_order(boxes)]).splitlines() == ["\t".join(row) for row in rows]


def test_two_figures_of_a_scan_are_not_made_one_where_their_boxes_overlap():
    assert text_of([in_reading_order([TextRun("12.5", 0, 26, 0, 10), TextRun("13.1", 22, 50, 0, 10)])]) == "12.5 13.1"


@pytest.mark.parametrize(
    ("lines", "space"),
    [
        (["the council has agreed", "harbour dredging will begin", "in the coming spring"], 9),
        (["the port was open", "and ship ran late", "but none was lost"], 6),
        (["关 于 做 好", "防 汛 工 作", "的 通 知 书"], 10),
        (["第一条 总则", "第二条 范围", "第三条 职责"], 10),
        (["A. Keep", "B. List", "(c) State"], 10),
        (["A. Keep", "B. List", "(c) State"], 20),
        (["the port was open", "and ship ran late", "but none was lost"], 11),
    ],
    ids=["justified", "typewritten", "on a grid", "articles", "lettered", "lettered apart", "justified typewriting"],
)
def test_wide_spaces_make_no_table(lines, space):
    assert "\t" not in "".join(read(*(words(line, 0, number, space) for number, line in enumerate(lines))))


def test_an_item_is_one_paragraph_though_its_bullet_is_small():
    first, second = "the council has agreed that the dredging of the north", "channel will begin in spring."
    bullet = TextRun("•", 0, 3, 0, 6)
    assert read([bullet], words(first, 18, 0), words(second, 18, 1)) == [f"• {first} {second}"]


@pytest.mark.parametrize("markers", [["–"] * 3, ["1)", "2)", "3)"], ["[1]", "[2]", "[3]"], ["附件1", "附件2", "附件3"]])
@pytest.mark.parametrize(("gap", "between"), [(10, " "), (15, "\t")])
def test_a_list_leaves_the_paragraph_under_it_alone(markers, gap, between):
    items = list(zip(markers, ["Dredge the channel.", "Mend the quay.", "Paint the lighthouse."], strict=True))
    drawn = [
        [*words(marker, 0, line), *words(text, width(marker) + gap, line)] for line, (marker, text) in enumerate(items)
    ]
    assert read(*drawn, words("Nobody objected.", 0, 3)) == [*map(between.join, items), "Nobody objected."]
