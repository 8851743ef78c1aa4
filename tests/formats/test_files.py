import pytest

from citow.formats.mistakes import Mistake
from citow.formats.parsing import LARGEST_FILE, read_data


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
