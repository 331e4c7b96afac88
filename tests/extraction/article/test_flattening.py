from turbohtml import Element, Text

from extraction.article.flattening import flatten


def test_a_tree_deeper_than_python_may_recurse_keeps_its_text():
    inner = body = Element("body")
    for _ in range(1500):
        inner.append(Element("div"))
        inner = next(inner.iter_elements("div"))
    inner.append(Text("The bottom."))
    assert [line.text for line in flatten(body).lines] == ["The bottom."]
