"""The terms behind the engine's totals, read from the events with which it explains them."""

from collections.abc import Iterable, Sequence

from citow.content.ids import GODS
from citow.engine.board import figures_of
from citow.engine.events import Event
from citow.engine.names import SKAVEN, Region
from citow.engine.phases import corruption
from citow.engine.state import State
from citow.outlook.model import Sum, Term


def domination_sums(state: State, region: Region) -> dict[str, Sum]:
    heard = _listening(state)
    totals = corruption.domination(heard, region)
    sums: dict[str, Sum] = {}
    for god in state.rules.gods:
        figures = Term("figures", len(figures_of(state, god, region)))
        cards = Term("cards", corruption.card_weight(state, god, region))
        effects = _effects(heard.events or (), "domination", GODS[god])
        # An upgrade that changes a follower's printed numbers does so without an event.
        rest = totals[god] - sum(term.amount for term in (figures, cards, *effects))
        if terms := _counting([figures, Term("upgrades", rest), cards, *effects]):
            sums[GODS[god]] = Sum(totals[god], terms)
    return sums


def resistance_sum(state: State, region: Region) -> Sum:
    """Its terms may come to less than its total, which is never below 0."""
    heard = _listening(state)
    total = corruption.resistance(heard, region)
    value = Term("value", state.rules.region_values[region])
    skaven = Term("skaven", -state.tokens[region][SKAVEN])
    return Sum(total, (value, *_counting([skaven, *_effects(heard.events or (), "resistance")])))


def corruption_sums(events: Sequence[Event]) -> dict[str, Sum]:
    """What each god adds, from one region's events."""
    sums: dict[str, Sum] = {}
    for god in GODS:
        own = [event for event in events if event.god == god]
        bans = {e.source for e in own if (e.kind, e.detail) == ("ban", "corruption")}
        placed = [event for event in own if event.kind == "corruption"]
        effects = [] if bans else _effects(own, "corruption", god)
        in_the_step = sum(event.amount for event in placed if not event.source)
        cultists = Term("cultists", in_the_step - sum(term.amount for term in effects))
        effects += [Term("effect", event.amount, event.source) for event in placed if event.source]
        terms = (*_counting([cultists, *effects]), *(Term("ban", 0, card) for card in bans))
        if terms:
            sums[god] = Sum(sum(event.amount for event in placed), terms)
    return sums


def _listening(state: State) -> State:
    heard = state.copy()
    heard.events = []
    return heard


def _effects(events: Iterable[Event], number: str, god: str | None = None) -> list[Term]:
    return [
        Term("effect", event.amount, event.source)
        for event in events
        if (event.kind, event.detail, event.god) == ("modifier", number, god)
    ]


def _counting(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.amount)
