"""What people type in TOML and mean plainly, though TOML forbids it. Valid TOML is left alone."""

import re
from typing import Final

# Text and comments are matched only to be passed over, and each may lack its end, so that no
# match ever fails after a long search.
_PARTS: Final = re.compile(
    r'''
      """(?:[^"\\]|\\.|"(?!""))*+"{0,5} | \'\'\'(?:[^']|'(?!\'\'))*+'{0,5}
    | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? | \#[^\n]*+
    | (?P<words>[^\W\d_](?:[\w\u0300-\u036f’!\t\xa0 -]|(?<=\w)'(?=\w))*+)(?=(?P<then>.?))
    | (?P<gap>\xa0)
    ''',
    re.VERBOSE | re.DOTALL,
)
_BARE_KEY: Final = re.compile(r"[\w-]+", re.ASCII)


def strict_toml(text: str) -> str:
    """Quotes keys with spaces or accents, and puts true and false in lower case. Lines stay."""
    return _PARTS.sub(_put_right, text)


def _put_right(part: re.Match[str]) -> str:
    if part["gap"]:
        return " "
    if not part["words"]:
        return part[0]
    spaced = part["words"].replace("\xa0", " ")
    words = spaced.rstrip()
    if words.lower() in ("true", "false") and part["then"] not in (".", "="):
        return spaced.lower()
    if part["then"] in (".", "=", "]") and not _BARE_KEY.fullmatch(words):
        return f'"{words}"'
    return spaced
