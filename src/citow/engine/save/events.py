"""Events as plain data: how they are stored, exported, sent by the API and put into sentences.

That form is one flat record, a `Statement`, so an event's own fields share a few keys.
"""

from collections.abc import Mapping
from functools import cache
from inspect import signature
from typing import Any, Final

from citow.engine.constants import GOD_IDS, REGION_IDS, TOKEN_IDS
from citow.engine.events import Event
from citow.engine.rules import Rules
from citow.engine.statements import Statement
from citow.engine.steps import descendants

EVENTS: Final = {kind.kind: kind for kind in descendants(Event) if kind.kind}

# Any field that is not named here is stored under its own name.
_KEYS: Final = {
    **dict.fromkeys(("cost", "hits", "number", "step"), "amount"),
    **dict.fromkeys(
        ("phase", "reason", "timing", "quantity", "banned", "reward", "what"), "detail"
    ),
    **dict.fromkeys(("faces", "shares", "before"), "values"),
}
# These are the items of a list, in the order in which the event takes them.
_ITEMS: Final = {
    "card": "cards",
    **dict.fromkeys(("total", "resistance", "from_figures", "from_cards", "threat"), "values"),
}
_NUMBERED: Final = {"god": GOD_IDS, "region": REGION_IDS, "origin": REGION_IDS, "token": TOKEN_IDS}


@cache
def _fields(kind: str) -> tuple[str, ...]:
    return tuple(signature(EVENTS[kind]).parameters)


def flattened(event: Event) -> Statement:
    record: dict[str, Any] = {}
    for field in _fields(event.kind):
        value = getattr(event, field)
        if field in _ITEMS:
            record[_ITEMS[field]] = (*record.get(_ITEMS[field], ()), value)
        else:
            record[_KEYS.get(field, field)] = value
    return Statement(event.kind, **record)


def event_data(event: Event) -> dict[str, Any]:
    return flattened(event).to_dict()


def event_from(data: Mapping[str, Any], rules: Rules) -> Event:
    """Raises LookupError or ValueError for data that does not fit its kind."""
    record = {key: value for key, value in data.items() if value}
    record["source"] = rules.card_id(record.get("source", ""))
    lists = {
        "cards": [rules.card_id(card) for card in record.get("cards", ())],
        "values": list(record.get("values", ())),
    }
    record = {"amount": 0, "detail": ""} | record | {key: tuple(v) for key, v in lists.items()}
    given: dict[str, Any] = {}
    for field in _fields(data["kind"]):
        if field in _ITEMS:
            given[field] = lists[_ITEMS[field]].pop(0)
        elif field in _NUMBERED:
            given[field] = _NUMBERED[field].index(record.get(field))
        else:
            given[field] = record[_KEYS.get(field, field)]
    return EVENTS[data["kind"]](**given)
