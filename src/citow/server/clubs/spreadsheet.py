"""Standings as CSV. Every number is whole, so no decimal mark can be misread."""

import csv
import io
import re

from citow.server.clubs.model import Club
from citow.server.clubs.standings import Standings
from citow.text import Speaker

MEMBER_COLUMNS = ("points", "games", "wins", "forfeits", "vp", "rating")
GOD_COLUMNS = ("points", "games", "wins", "vp")
# A spreadsheet that expects the other separator would begin a cell after it.
_FORMULA_WITHIN = re.compile(r"""([,;][\s"]*)(?=[=+\-@])""")
_MONTHS = "jan|feb|m[aá]r|[aá]pr|m[aá][yj]|j[uú][nl]|aug|sz?ep|o[ck]t|nov|dec"
_VALUE_IN_WORDS = re.compile(rf"(?i)true|false|igaz|hamis|({_MONTHS})[^\W\d]*[\s./-]*\d[\d\s.,/-]*")


def standings_csv(
    club: Club, standings: Standings, by: str, speaker: Speaker, separator: str
) -> bytes:
    """`by` is "player" or "god". Without its byte order mark, Excel would garble the accents."""
    columns = GOD_COLUMNS if by == "god" else MEMBER_COLUMNS
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(speaker.say(f"club.column.{column}") for column in ("place", by, *columns))
    for row in standings.gods if by == "god" else standings.members:
        name = speaker.name(row.who) if by == "god" else club.name_of(row.who, speaker)
        writer.writerow([row.place, as_text(name), *(getattr(row, c) for c in columns)])
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, a number or a date."""
    is_plain = name[:1].isalpha() and not _VALUE_IN_WORDS.fullmatch(name)
    return ("" if is_plain else "'") + _FORMULA_WITHIN.sub(r"\1'", name)
