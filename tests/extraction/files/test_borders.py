import pytest

from extraction.files.reader import read_file
from tests.files import drawn, ofd, pdf

SIDES = (48, 82, 116, 150)  # cells as wide as six digits


def height(line):
    """Of the border above a line of `drawn`."""
    return 792 - 16 * line


def strokes(rows, sides=SIDES):
    """`rows` are the lines at which rows begin, and the last one ends."""
    across = "".join(f"{SIDES[0]} {height(row)} m {SIDES[-1]} {height(row)} l " for row in rows)
    return across + "".join(f"{x} {height(rows[0])} m {x} {height(rows[-1])} l " for x in sides) + "S\n"


def thin_shapes(rows):
    across = "".join(f"{x} {height(row)} 34 0.5 re f " for row in rows for x in SIDES[:-1])
    return across + "".join(f"{x} {height(line + 1)} 0.5 16 re f " for x in SIDES for line in range(rows[0], rows[-1]))


def open_sided(rows):
    return strokes(rows, SIDES[1:-1])


def cells(*placed):
    return "".join(drawn(text, SIDES[column] + 2, line) for text, column, line in placed)


def rows_of(*pages):
    return [line.split("\t") for line in read_file(pdf(*pages)).text.splitlines()]


@pytest.mark.parametrize("turn", ["", "0 1 -1 0 842 0 cm\n"], ids=["upright", "on its side"])
@pytest.mark.parametrize("borders", [strokes, thin_shapes, open_sided])
def test_close_cells_stay_apart_and_in_their_columns(borders, turn):
    table = cells(("东城区", 0, 20), ("88129", 1, 20), ("23676", 1, 21), ("续建", 2, 21))
    assert rows_of(turn + borders([20, 21, 22]) + table) == [["东城区", "88129"], ["", "23676", "续建"]]


def test_a_word_or_a_figure_that_wraps_in_its_cell_is_whole():
    table = cells(("海淀区", 0, 0), ("北部", 0, 1), ("12", 1, 0), ("7", 1, 1), ("2295.6", 2, 0), ("2", 2, 1))
    assert rows_of(strokes([0, 2]) + table) == [["海淀区北部", "12 7", "2295.62"]]


def test_the_end_of_a_figure_at_the_foot_of_a_page_is_no_page_number():
    assert rows_of(strokes([0, 2]) + cells(("Sum", 0, 0), ("2295.6", 2, 0), ("2", 2, 1))) == [["Sum", "", "2295.62"]]


def test_rows_are_in_order_though_a_merged_cell_is_drawn_last():
    borders = strokes([0, 2]) + f"{SIDES[1]} {height(1)} m {SIDES[3]} {height(1)} l S\n"
    table = cells(("Solar", 1, 0), ("14", 2, 0), ("Wind", 1, 1), ("9", 2, 1), ("North", 0, 0.5))
    assert rows_of(borders + table) == [["North", "Solar", "14"], ["", "Wind", "9"]]


def test_rows_with_no_lines_between_them_are_still_rows():
    table = [["North", "88129", "23676"], ["South", "50113", "12333"]]
    words = cells(*((text, column, line) for line, row in enumerate(table) for column, text in enumerate(row)))
    assert rows_of(strokes([0, 2]) + words) == table


def test_an_underline_divides_no_cell():
    underline = f"{SIDES[0] + 2} 778 m {SIDES[0] + 22} 778 l S\n"
    table = cells(("光伏", 0, 0), ("电站", 0, 1), ("14", 1, 0))
    assert rows_of(strokes([0, 2]) + underline + table) == [["光伏电站", "14"]]


def test_a_frame_round_the_page_makes_no_cell():
    page = "20 20 555 802 re S\n" + drawn("First.") + drawn("Second.", line=1) + strokes([2, 3])
    page += cells(("North", 0, 2), ("88129", 1, 2)) + drawn("Last.", line=4)
    assert rows_of(page) == [["First."], ["Second."], ["North", "88129"], ["Last."]]


def test_the_lines_of_a_plan_make_no_cells():
    plan = "".join(f"0 {at} m 1200 {at} l S {at} 0 m {at} 1200 l S\n" for at in range(0, 1200, 4))
    assert rows_of(plan + drawn("The north wall") + drawn("Second.", line=3)) == [["The north wall"], ["Second."]]


def test_an_ofds_close_cells_stay_apart():
    page = "".join(
        f'<ofd:PathObject Boundary="{left} 20 17 8"><ofd:AbbreviatedData>M 0 0 L 17 0 L 17 8 L 0 8 C'
        f'</ofd:AbbreviatedData></ofd:PathObject><ofd:TextObject Boundary="{left} 20 17 8" Size="5">'
        f'<ofd:TextCode X="1" Y="6">{text}</ofd:TextCode></ofd:TextObject>'
        for left, text in ((20, "东城区"), (37, "已续建"))
    )
    assert read_file(ofd(page)).text == "东城区\t已续建"
