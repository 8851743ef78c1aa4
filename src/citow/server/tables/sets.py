"""Checking the sets that people send. It is slow, and so belongs in a worker process."""

import re
from typing import Final

from citow.formats.content import content_from_text
from citow.formats.content.export import as_changes, file_text
from citow.formats.mistakes import Mistake, Problem, written
from citow.server.errors import Invalid
from citow.server.model import CheckedSet
from citow.text.phrasebook import Phrasebook

_ITEM: Final = re.compile(r"\(item (\d+)\)")


def check_set(text: str, language: str) -> CheckedSet:
    try:
        content = content_from_text(text)
    except Mistake as mistake:
        raise Invalid("bad-set", cause=worded(mistake, Phrasebook(language))) from None
    file = file_text(as_changes(content))
    return CheckedSet(content.name, content.digest, content.to_json(), file)


def worded(mistake: Mistake, phrases: Phrasebook) -> str:
    text = " ".join(
        one.worded(phrases) if isinstance(one, Problem) else one for one in mistake.problems
    )
    place = _ITEM.sub(lambda at: phrases.say("sets.item", number=at[1]), written(mistake.place))
    # JSON can spell half a surrogate pair, which an answer could not quote.
    return (f"{place}: {text}" if place else text).encode(errors="replace").decode()
