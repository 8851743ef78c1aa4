import pytest

import citow
from citow.formats.mistakes import Mistake
from citow.formats.parsing import DEEPEST, LARGEST_FILE, LONGEST_LIST, parse_data, read_data


@pytest.mark.parametrize(
    ("name", "text"), [("a.toml", 'a = "hős"\r\nb = 1\r\n'), ("A.JSON", '{"a": "hős",\r\n"b": 1}')]
)
def test_a_byte_order_mark_and_windows_line_ends_change_nothing(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode("utf-8-sig"))
    assert read_data(tmp_path / name) == {"a": "hős", "b": 1}


@pytest.mark.parametrize(
    ("name", "data", "problem"),
    [
        ("a.toml", b"#" * (LARGEST_FILE + 1), "larger than 1 MB"),
        ("a.toml", "a = 1".encode("utf-16"), "Save it again as UTF-8"),
        ("a.toml", "a = 1\nb = [“hős”]".encode(), r"line 2.*\[“hős”\].*straight quotes"),
        ("a.toml", b"a = " + b"[" * 5000, "nested too deeply"),
        ("a.json", b'{"a": 1,}', "not valid JSON"),
        ("a.json", b'{"a": 1, "a": 2}', "'a' is given twice"),
    ],
    ids=["large", "utf-16", "curly quotes", "nested", "comma", "key twice"],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, data, problem):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(Mistake, match=problem):
        read_data(tmp_path / name)


PAST_A_LIMIT = {
    "dotted key": ("toml", "x = 1\n" + "a." * 30_000 + "a = 1", "too deeply at line 2"),
    "spaced key": ("toml", "'a' . \"b\".\xa0két szó\t.1." * 5 + "a = 1", "too deeply"),
    "header": ("toml", "[" + "a." * DEEPEST + "a]", "too deeply"),
    "inline tables": ("toml", "a = " + "{a = " * 99, "too deeply"),
    "after an apostrophe": ("toml", "[Nurgle's Quest" + ".a" * 99 + "]", "too deeply"),
    "objects": ("json", '{"a":' * 99, "too deeply"),
    "dice": ("toml", "dice = [" + "1, " * 300_000 + "]", "too many keys and values"),
    "tables": ("toml", "[[a]]\n" * 100_000, "too many keys and values"),
    "lists": ("json", "[" + "[]," * 300_000 + "0]", "too many keys and values"),
    "number": ("toml", "seed = 0x" + "f" * 900_000, "at line 1 is too long"),
    "fraction": ("json", "[1." + "1" * 900_000 + "]", "is too long"),
    "text": ("toml", 'a = "' + "\\n" * 400_000 + '"', "is too long"),
}


@pytest.mark.parametrize(("kind", "text", "problem"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_a_file_past_a_limit_never_reaches_a_parser(monkeypatch, kind, text, problem):
    for parser in ("tomllib", "json"):
        monkeypatch.delattr(f"citow.formats.parsing.{parser}")
    with pytest.raises(Mistake, match=problem):
        parse_data(text.encode(), f"a.{kind}")


def test_text_and_comments_count_for_no_depth():
    noise = "[{a." * 99
    text = f"# {noise}\n{'a.' * (DEEPEST - 1)}a = 1\nb = '{noise}'"
    assert parse_data(text.encode(), "a.toml")["b"] == noise


def test_a_huge_list_from_python_is_refused_before_its_items_are_read():
    with pytest.raises(citow.PositionError, match=f"phases: .* more than {LONGEST_LIST}"):
        citow.resolve({"phases": ["no such phase"] * 300_000})
