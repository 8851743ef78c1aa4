"""Writing a state down, in tables that can be read back as a position."""

from typing import Any

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.content.model import is_reconstructed
from citow.engine import flow
from citow.engine.figures import SHIELDED, USED, Figure
from citow.engine.names import ALL_REGIONS, NO_SPACE, NOWHERE, God, Region
from citow.engine.spaces import cards_in
from citow.engine.state import DOMINATED, KILLS, PLACED, State
from citow.text import Speaker


def answer(state: State) -> dict[str, Any]:
    speaker, asked = Speaker("en", state.rules), flow.question(state)
    moves = [move.text for move in state.moves]
    return {
        **tables(state),
        "decision": None if asked is None else {"god": GODS[asked.god], "moves": moves},
        "result": None if state.result is None else state.result._asdict(),
        "dice_left": list(state.chance.script),
        "log": [speaker.event(event) for event in state.events or ()],
        "reconstructed": reconstructed(state),
    }


def tables(state: State) -> dict[str, Any]:
    return {
        **{GODS[god]: _sheet(state, god) for god in state.rules.gods},
        **{REGIONS[region]: _region(state, region) for region in ALL_REGIONS},
        "old_world_track": [card for card in state.track if card],
        "old_world_deck": list(state.old_world_deck),
        "old_world_captives": _captives(state, NOWHERE),
    }


def reconstructed(state: State) -> list[str]:
    """The cards that made a difference and whose effects are our own guess."""
    cards = state.rules.cards
    return sorted(card for card in state.acted or () if is_reconstructed(cards[card].grade))


def _sheet(state: State, god: God) -> dict[str, Any]:
    return {
        "vp": state.vp[god],
        "dial": state.dial[god],
        "counters": state.counters[god],
        "power": state.power[god],
        "peasants": state.peasants[god],
        "hand": list(state.hands[god]),
        "deck": list(state.decks[god]),
        "discards": list(state.discards[god]),
        "stored": list(state.stored[god]),
        "upgrades": list(state.upgrades[god]),
        "used_upgrades": _used_upgrades(state, god, NOWHERE),
    }


def _region(state: State, region: Region) -> dict[str, Any]:
    cards = cards_in(state, region)
    return {
        **{GODS[god]: _presence(state, god, region) for god in state.rules.gods},
        **dict(zip(TOKENS, state.tokens[region], strict=True)),
        "cards": [card for _, card in cards],
        "card_spaces": [space + 1 for space, _ in cards],
        "special": [_piece(one) | _traits(one) for one in state.figures[region] if _traits(one)],
        "captives": _captives(state, region),
        "ruined": bool(state.ruins[region]),
        "unscored_card": state.ruins[region] if region in state.unscored else 0,
    }


def _presence(state: State, god: God, region: Region) -> dict[str, Any]:
    kinds = [KINDS[one.kind] for one in state.figures[region] if one.owner == god]
    return {
        **{kind: kinds.count(kind) for kind in KINDS},
        "corruption": state.corruption[region][god],
        "kills": state.this_round.get((KILLS, god, region), 0),
        "placed": state.this_round.get((PLACED, god, region), 0),
        "dominated": (DOMINATED, god, region) in state.this_round,
        "used_upgrades": _used_upgrades(state, god, region),
    }


def _used_upgrades(state: State, god: God, region: Region) -> list[str]:
    return [card for card in state.upgrades[god] if (card, god, region) in state.this_round]


def _piece(figure: Figure) -> dict[str, Any]:
    return {"god": GODS[figure.owner], "figure": KINDS[figure.kind]}


def _traits(figure: Figure) -> dict[str, Any]:
    """How a figure differs from its fellows."""
    traits = {
        "shielded": figure.has(SHIELDED),
        "used": figure.has(USED),
        "controller": figure.god != figure.owner and GODS[figure.god],
        "target_of": figure.bond != NO_SPACE and figure.bond + 1,
        "in_space": figure.blocks != NO_SPACE and figure.blocks + 1,
    }
    return {trait: value for trait, value in traits.items() if value}


def _captives(state: State, region: Region) -> list[dict[str, Any]]:
    return [
        _piece(one.figure) | {"card": one.card if region == NOWHERE else one.space + 1}
        for one in state.captives
        if one.region == region
    ]
