import runpy
import subprocess
import sys

import pytest

from frontier.reading.process import ReaderProcess
from frontier.relevance import chinese, dictionary
from frontier.relevance.prepared import prepared as kept


@pytest.fixture
def prepared(monkeypatch):
    """How often the dictionary was prepared. A small one stands in for it."""
    calls = []

    def gen_pfdict(file):
        file.close()
        calls.append(file)
        return {"经": 0, "经济": 5}, 5

    monkeypatch.setattr("jieba.Tokenizer.gen_pfdict", staticmethod(gen_pfdict))
    monkeypatch.setattr(dictionary, "function_words", lambda: ["的"])
    return calls


def cut_with(folder):
    tokenizer, function_words = dictionary.load(folder)
    return tokenizer.lcut("经济的", HMM=False), function_words


EXPECTED = (["经济", "的"], ["的"])


def test_the_dictionary_is_prepared_once(prepared, tmp_path):
    assert cut_with(tmp_path) == cut_with(tmp_path) == EXPECTED
    assert len(prepared) == len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-3], lambda data: data.replace("济".encode(), "纪".encode())]
)
def test_a_damaged_cache_is_replaced(prepared, tmp_path, damage):
    cut_with(tmp_path)
    [cache] = tmp_path.iterdir()
    cache.write_bytes(damage(cache.read_bytes()))
    assert cut_with(tmp_path) == cut_with(tmp_path) == EXPECTED
    assert len(prepared) == 2


def test_a_cache_made_with_other_tags_is_replaced(prepared, tmp_path, monkeypatch):
    cut_with(tmp_path)
    monkeypatch.setattr(dictionary, "FUNCTION_TAGS", ("u",))
    cut_with(tmp_path)
    assert len(prepared) == 2


def test_a_cache_made_by_other_code_is_replaced(tmp_path):
    for form in ([1, 2], {"one": 1}):
        (module := tmp_path / "making.py").write_text(f"def make(): return {form}")
        assert kept(tmp_path, "words", (), runpy.run_path(str(module))["make"]) == form


def test_chinese_is_cut_where_no_cache_can_be_kept(prepared, tmp_path):
    assert cut_with(tmp_path / "missing") == cut_with(None) == EXPECTED
    assert not list(tmp_path.iterdir())


def test_the_reader_keeps_its_dictionary_in_the_chosen_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(chinese, "_folder", tmp_path)
    reader = ReaderProcess()
    try:
        assert reader.submit(chinese.cut, "我们的经济").result(120) == ("经济",)
    finally:
        reader.stop()
    assert len(list(tmp_path.glob("jieba-*.cache"))) == 1


def test_pkg_resources_is_neither_imported_nor_left_hidden():
    script = (
        "import sys; from frontier.relevance.dictionary import function_words;"
        "print('的' in function_words(), 'pkg_resources' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["True", "False"]


def test_a_run_is_cut_as_jieba_cuts_it():
    tokenizer, function_words = dictionary.load(None)
    dropped = chinese.EMPTY_WORDS.union(function_words)
    for run in ("南京市长江大桥下的研究生命起源", "新能源客车招标结果公示", "㐀囍𠀀发展中国家", "乒乓球拍卖完了"):
        assert list(chinese.cut(run)) == [word for word in tokenizer.cut(run, HMM=False) if word not in dropped]
