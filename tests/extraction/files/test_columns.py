import textwrap

import pytest
from PIL import Image, ImageDraw

from extraction.files.columns import in_reading_order
from extraction.files.gutters import gutters
from extraction.files.paragraphs import text_of
from extraction.files.recognition import _Line, _parted
from extraction.files.runs import TextRun

ENGLISH = " ".join(f"roof {number} of the town has been given its solar panels and" for number in range(9))
CHINESE = "".join(f"第{number}批屋顶已经装好发电设备，可以申请补贴，" for number in range(9))


def column(lines, left, top=100):
    width = 5 if lines[0].isascii() else 10
    return [TextRun(line, left, left + width * len(line), top + 14 * place, 10) for place, line in enumerate(lines)]


def read(*parts):
    return text_of([in_reading_order([run for part in parts for run in part])]).splitlines()


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize(("text", "width"), [(ENGLISH, 28), (CHINESE, 14)], ids=["english", "chinese"])
def test_columns_are_read_in_turn_between_what_spans_them(text, width, count):
    lines = textwrap.wrap(text, width)
    height = -(-len(lines) // count)
    columns = [column(lines[height * place : height * (place + 1)], 150 * place) for place in range(count)]
    head = column(["Gazette"], 0, top=20) + column(["March"], 200, top=20)
    found = read(*columns, head, column(["A closing line, which is set right across the page."], 0, top=400))
    assert found[0] == "Gazette\tMarch" and found[-1].startswith("A closing line")
    assert "".join("".join(found[1:-1]).split()) == text.replace(" ", "")


@pytest.mark.parametrize(
    "row",
    [
        ("Solar panels on public roofs", "Department of Energy and Water"),
        ("青禾新能源科技发展有限公司", "东港区屋顶分布式光伏发电项目"),
    ],
)
def test_a_table_of_long_cells_keeps_its_rows(row):
    assert read(column([row[0]] * 6, 0), column([row[1]] * 6, 200)) == ["\t".join(row)] * 6


def test_a_table_of_paragraphs_is_read_cell_by_cell():
    cells = [(CHINESE[20 * row :][:60], CHINESE[20 * row + 5 :][:40]) for row in range(3)]
    parts = [
        column(textwrap.wrap(cell, 14), 150 * place, top=100 + 78 * number)
        for number, row in enumerate(cells)
        for place, cell in enumerate(row)
    ]
    assert "".join("".join(read(*parts)).split()) == "".join(map("".join, cells))


def test_a_line_that_was_found_across_a_gutter_is_parted_there():
    paper = Image.new("RGB", (520, 400), "white")
    pen = ImageDraw.Draw(paper)
    pen.text((20, 20), "Solar    roofs of the town and of its harbour", "black", font_size=22)
    for place, line in enumerate(textwrap.wrap(ENGLISH, 20)[:14]):
        edge, anchor = (240, "rm") if place < 7 else (262, "lm")
        pen.text((edge, 180 + 28 * (place % 7)), line, "black", anchor=anchor, font_size=22)
    parts = _parted(_Line("", 1, 10 + 180j, 500 + 180j, 28), paper)
    assert [part.text for part in parts] == textwrap.wrap(ENGLISH, 20)[:14:7]
    assert gutters(paper, 20 + 32j, 450 + 32j, 28) == []


def test_a_gutter_is_found_in_the_middle_row_of_a_short_table():
    paper = Image.new("RGB", (520, 400), "white")
    pen = ImageDraw.Draw(paper)
    for top in (88, 312):
        pen.text((20, top), "Subsidies for the solar roofs of the whole town", "black", anchor="lm", font_size=22)
    for top in range(144, 257, 28):
        pen.text((240, top), "North Harbour Board", "black", anchor="rm", font_size=22)
        pen.text((262, top), "eighty panels paid", "black", anchor="lm", font_size=22)
    [(start, end)] = gutters(paper, 20 + 200j, 500 + 200j, 28)
    assert start < (251 - 20) / 480 < end
