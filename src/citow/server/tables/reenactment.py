"""Moves the pieces of a view as events tell, to show the table between two stored versions.

One move can set off a battle, the scoring and the next round, and only the outcome is stored.
This decides nothing: it follows the events, and the stored version replaces it afterwards.
"""

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine import hands, pieces, spaces
from citow.engine.constants import (
    ALL_REGIONS,
    GOD_COUNT,
    NO_SPACE,
    NOBODY,
    NOWHERE,
    PEASANT,
    God,
    Region,
)
from citow.engine.events import Event
from citow.engine.figures import SLAIN, plain
from citow.engine.state import State
from citow.engine.view import HIDDEN


def reenact(state: State, event: Event, viewer: God = NOBODY) -> None:
    """`viewer` is the god whose hand is open, and so must never hold a hidden card."""
    god = GODS.index(event.god) if event.god else NOBODY
    region, origin = _index(event.region), _index(event.origin)
    _bury_the_slain(state, but=region)
    _follow_the_round(state, event)
    if god != NOBODY:
        _follow_the_god(state, event, god)
        _follow_the_draw(state, event, god, is_open=god == viewer)
    _follow_the_cards(state, event, god, region)
    _follow_the_tokens(state, event, god, origin, region)
    if event.figure:
        _follow_the_figure(state, event.kind, event.figure, origin, region)


def _index(region: str | None) -> Region:
    return REGIONS.index(region) if region else NOWHERE


def _add(rows: list[tuple[int, ...]], row: int, column: int, amount: int) -> None:
    rows[row] = tuple(n + amount * (at == column) for at, n in enumerate(rows[row]))


def _bury_the_slain(state: State, but: Region) -> None:
    """The dead lie where they fell until the story moves on."""
    for region in ALL_REGIONS:
        for figure in state.figures[region]:
            if figure.slain and region != but:
                pieces.relocate(state, figure, region, NOWHERE)


def _follow_the_round(state: State, event: Event) -> None:
    if event.kind == "round":
        state.round, state.counters = event.amount, [0] * GOD_COUNT
    elif event.kind == "phase" and event.detail:
        state.phase = event.detail
    elif event.kind == "old-world":
        state.old_world_deck = state.old_world_deck[1:]
    elif event.kind == "ruin":
        state.ruins[_index(event.region)] = event.amount


def _follow_the_god(state: State, event: Event, god: God) -> None:
    match event.kind:
        case "power" | "pass":
            state.power[god] = event.amount
        case "power-change":
            state.power[god] += event.amount
        case "summon" | "play":
            state.power[god] -= event.amount
        case "score":
            state.vp[god] += event.amount
        case "counter":
            state.counters[god] += event.amount
        case "dial":
            state.dial[god] = event.amount
        case "kill-peasant":
            state.peasants[god] += 1
        case "upgrade":
            state.upgrades[god] += event.cards


def _follow_the_draw(state: State, event: Event, god: God, is_open: bool) -> None:
    if is_open and event.kind == "drew":
        hands.add_to_hand(state, god, event.cards)
    elif not is_open and event.kind == "draw":
        state.hands[god] += (HIDDEN,) * event.amount


def _follow_the_cards(state: State, event: Event, god: God, region: Region) -> None:
    if event.kind in ("play", "discard"):
        for card in event.cards:
            held = card if card in state.hands[god] else HIDDEN
            if held in state.hands[god]:
                state.hands[god] = hands.without(state.hands[god], held)
    if event.kind == "play" and (space := spaces.free_space(state, god, region)) != NO_SPACE:
        spaces.set_space(state, region, space, event.cards[0])
    elif event.kind == "clean-up":
        for cleared in ALL_REGIONS:
            for space, card in spaces.cards_in(state, cleared):
                if card in event.cards:
                    spaces.set_space(state, cleared, space, "")


def _follow_the_tokens(
    state: State, event: Event, god: God, origin: Region, region: Region
) -> None:
    token = TOKENS.index(event.token) if event.token else PEASANT
    match event.kind:
        case "place-token":
            _add(state.tokens, region, token, event.amount)
        case "remove-token":
            _add(state.tokens, region, token, -event.amount)
        case "kill-peasant":
            _add(state.tokens, region, token, -1)
        case "move-token":
            _add(state.tokens, origin, token, -1)
            _add(state.tokens, region, token, 1)
        case "corruption":
            _add(state.corruption, region, god, event.amount)
        case "remove-corruption":
            _add(state.corruption, region, god, -event.amount)


def _follow_the_figure(state: State, kind: str, words: str, origin: Region, region: Region) -> None:
    owner, *_, figure_class = words.split()
    like = plain(GODS.index(owner), KINDS.index(figure_class))
    if kind in ("summon", "place-figure", "release") and origin == NOWHERE:
        if region != NOWHERE:
            if kind != "release":
                pieces.lift(state, like, NOWHERE)
            pieces.put(state, like, region)
        return

    lies_in = region if origin == NOWHERE else origin
    standing = () if lies_in == NOWHERE else state.figures[lies_in]
    alike = [one for one in standing if (one.owner, one.kind) == (like.owner, like.kind)]
    # A card takes the dead if there are any; everything else happens to the living.
    alike.sort(key=lambda one: (one.slain != (kind == "capture"), one.words != words))
    if not alike:
        return
    if kind in ("summon", "move-figure"):
        pieces.relocate(state, alike[0], origin, region)
    elif kind == "remove-figure":
        pieces.relocate(state, alike[0], region, NOWHERE)
    elif kind == "capture":
        pieces.lift(state, alike[0], region)
    elif kind == "kill":
        pieces.alter(state, alike[0], region, alike[0].with_mark(SLAIN))
