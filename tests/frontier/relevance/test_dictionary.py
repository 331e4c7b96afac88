import subprocess
import sys
from random import Random

import pytest

from frontier.reading.process import ReaderProcess
from frontier.relevance import chinese, dictionary
from frontier.relevance.words import HAN_RUN


@pytest.fixture
def prepared(monkeypatch):
    """How often the dictionary was prepared. A small one stands in for it."""
    calls = []

    def prepare():
        calls.append(True)
        return real()

    real = dictionary._prepare
    monkeypatch.setattr(dictionary, "_prepare", prepare)
    monkeypatch.setattr(dictionary, "word_list", lambda: "经济 5 n\n的 9 uj\n".encode())
    return calls


def cut_with(folder):
    words, function_words = dictionary.load(folder)
    return words.cut("经济的"), function_words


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


@pytest.mark.parametrize(("name", "other"), [("FUNCTION_TAGS", ("u",)), ("word_list", lambda: "经 1 n".encode())])
def test_a_cache_made_from_other_tags_or_words_is_replaced(prepared, tmp_path, monkeypatch, name, other):
    cut_with(tmp_path)
    monkeypatch.setattr(dictionary, name, other)
    assert cut_with(tmp_path) != EXPECTED
    assert len(prepared) == 2


def test_the_cache_of_an_earlier_release_is_replaced(prepared, tmp_path):
    (earlier := tmp_path / "jieba-0.42.1.cache").write_bytes(b"in another form")
    assert cut_with(tmp_path) == cut_with(tmp_path) == EXPECTED
    assert (list(tmp_path.iterdir()), len(prepared)) == ([earlier], 1)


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
    assert (tmp_path / f"{dictionary.CACHE}.cache").exists()


def test_pkg_resources_is_neither_imported_nor_left_hidden():
    script = (
        "import sys; from frontier.relevance import dictionary; dictionary.word_list = lambda: b'a 1 n';"
        "dictionary.load(None); print('jieba' in sys.modules, 'pkg_resources' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["True", "False"]


def test_a_run_is_cut_as_jieba_cuts_it(tmp_path):
    jieba, random = dictionary._import_jieba(), Random(0)
    tokenizer = jieba.Tokenizer()
    tokenizer.tmp_dir = tmp_path
    words = [word for word in dictionary.word_list().decode().split()[::3] if HAN_RUN.fullmatch(word)]
    runs = ["南京市长江大桥下的研究生命起源", "新能源客车招标结果公示", "㐀囍𠀀发展中国家", "乒乓球拍卖完了", words[-1]]
    runs += ["".join(word[: random.randint(1, 5)] for word in random.sample(words, 6)) for _ in range(2000)]
    cut = dictionary.load(chinese.folder())[0].cut
    assert [*map(cut, runs)] == [tokenizer.lcut(run, HMM=False) for run in runs]
