"""Files with which an owner of the game corrects our data; see docs/correcting-cards.md."""

from functools import lru_cache
from os import PathLike
from pathlib import Path

from citow.content import Content, builtin
from citow.engine.errors import ContentError
from citow.formats.content.checks import check_playable
from citow.formats.content.overlay import overlaid
from citow.formats.mistakes import Mistake
from citow.formats.parsing import read_data

__all__ = ["ContentSource", "check_content", "load_content"]

ContentSource = Content | str | PathLike[str] | None


def load_content(source: ContentSource) -> Content:
    """The built-in content, with a file laid over it if `source` is a path."""
    if source is None or isinstance(source, Content):
        return source or builtin()
    if not isinstance(source, str | PathLike):
        raise ContentError(f"content must be the path of a file, not a {type(source).__name__}.")
    try:
        content = overlaid(builtin(), read_data(Path(source)))
        check_playable(content)
    except Mistake as mistake:
        raise ContentError(f"{source}: {mistake}") from None
    return content


@lru_cache(maxsize=16)
def check_content(content: Content) -> None:
    """Raise ContentError unless every table could play this content to an end."""
    try:
        check_playable(content)
    except Mistake as mistake:
        raise ContentError(str(mistake)) from None
