from extraction.files.paragraphs import text_of
from extraction.files.runs import TextRun


def table(*rows):
    """Each row is its cells by how far right they start."""
    runs = [
        TextRun(text, left, left + 5 * len(text), 20 * number, 10)
        for number, row in enumerate(rows)
        for left, text in row.items()
    ]
    return [line.split("\t") for line in text_of([runs]).splitlines()]


def test_an_empty_cell_keeps_its_neighbours_in_their_columns():
    assert table({100: "2025", 200: "2026"}, {0: "Solar", 105: "14", 205: "17"}, {0: "Wind", 210: "9"}) == [
        ["", "2025", "2026"],
        ["Solar", "14", "17"],
        ["Wind", "", "9"],
    ]


def test_a_row_that_does_not_line_up_is_left_as_it_is():
    assert table({0: "Solar", 100: "14", 200: "17"}, {50: "Sum", 200: "31"})[1] == ["Sum", "31"]
