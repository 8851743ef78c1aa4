"""Files with which an owner corrects and adds to our cards; see docs/correcting-cards.md."""

from functools import lru_cache
from os import PathLike
from pathlib import Path

from citow.content import Content, builtin
from citow.engine.errors import ContentError
from citow.formats.content.checks import check_playable
from citow.formats.content.overlay import overlaid
from citow.formats.mistakes import Mistake
from citow.formats.parsing import parse_data, read_data

ContentSource = Content | str | PathLike[str] | None


def load_content(source: ContentSource) -> Content:
    """The built-in content, with a file laid over it if `source` is a path."""
    if source is None or isinstance(source, Content):
        return source or builtin()
    if not isinstance(source, str | PathLike):
        raise ContentError(f"content must be the path of a file, not a {type(source).__name__}.")
    try:
        return changed_content(read_data(Path(source)))
    except Mistake as mistake:
        raise ContentError(f"{source}: {mistake}") from None


def content_from_text(text: str) -> Content:
    """From the text of a TOML file. Raises Mistake, which can be worded in either language."""
    return changed_content(parse_data(text.encode(errors="surrogatepass"), ".toml"))


def changed_content(changes: object) -> Content:
    """The same from a file's plain data."""
    content = overlaid(builtin(), changes)
    check_playable(content)
    return content


@lru_cache(maxsize=16)
def check_content(content: Content) -> None:
    """Raise ContentError unless every table could play this content to an end."""
    try:
        check_playable(content)
    except Mistake as mistake:
        raise ContentError(str(mistake)) from None
