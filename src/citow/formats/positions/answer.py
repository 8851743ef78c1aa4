"""The outcome of a position: as tables that can be read back as a position, and as text."""

from collections.abc import Iterable, Iterator
from typing import Any

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS, spelling
from citow.content.model import is_reconstructed
from citow.engine import run
from citow.engine.constants import ALL_REGIONS, NO_SPACE, NOWHERE, God, Region
from citow.engine.events import DialTurned
from citow.engine.figures import SHIELDED, USED, Figure
from citow.engine.spaces import cards_in
from citow.engine.standings import threat
from citow.engine.state import DOMINATED, KILLS, PLACED, State
from citow.formats.positions.model import piece_of
from citow.text import Speaker


def answer(state: State) -> dict[str, Any]:
    speaker = Speaker("en", state.rules)
    return {
        **tables(state),
        "decision": decision(state),
        "result": None if state.result is None else state.result._asdict(),
        "dice_left": list(state.chance.script),
        "log": [speaker.event(event) for event in state.events or ()],
        "reconstructed": [spelling(card) for card in reconstructed(state)],
    }


def decision(state: State) -> dict[str, Any] | None:
    god = run.to_move(state)
    return {"god": god, "moves": [move.text for move in state.moves]} if god else None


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
    guessed = [card for card in state.acted or () if is_reconstructed(cards[card].grade)]
    return sorted(guessed, key=spelling)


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
        "upgrades": [spelling(card) for card in state.upgrades[god]],
        "used_upgrades": _used_upgrades(state, god, NOWHERE),
    }


def _region(state: State, region: Region) -> dict[str, Any]:
    cards = cards_in(state, region)
    return {
        **{GODS[god]: _presence(state, god, region) for god in state.rules.gods},
        **dict(zip(TOKENS, state.tokens[region], strict=True)),
        "cards": [card for _, card in cards],
        "card_spaces": [space + 1 for space, _ in cards],
        "special": [piece_of(one) | _traits(one) for one in state.figures[region] if _traits(one)],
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
    return [
        spelling(card) for card in state.upgrades[god] if (card, god, region) in state.this_round
    ]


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
        piece_of(one.figure) | {"card": one.card if region == NOWHERE else one.space + 1}
        for one in state.captives
        if one.region == region
    ]


def report(state: State) -> str:
    speaker = Speaker("en", state.rules)
    sections = {
        "What happens": [speaker.event(event) for event in state.events or ()],
        "The gods": [_sheet_line(state, speaker, god) for god in state.rules.gods],
        "The board": list(_board(state, speaker)),
        "Dice not rolled": [", ".join(map(str, state.chance.script))] * bool(state.chance.script),
        "Reconstructed: our guess at the printed game, so check your own copy": list(
            _reconstructions(state, speaker)
        ),
    }
    if asked := run.question(state):
        heading = f"{speaker.prompt(asked.prompt(state))} Add one of these to `moves`:"
        sections[heading] = [move.text for move in state.moves]
    parts = ["\n  ".join([heading, *lines]) for heading, lines in sections.items() if lines]
    if state.result is not None:
        parts.append(speaker.result(state.result, state))
    return "\n\n".join(parts)


def _counted(speaker: Speaker, amounts: Iterable[tuple[str, int]]) -> list[str]:
    return [speaker.say("referee.counted", amount=n, noun=noun) for noun, n in amounts if n]


def _sheet_line(state: State, speaker: Speaker, god: God) -> str:
    amounts = {
        "power": state.power[god],
        "dial-counter": state.counters[god],
        "peasant": state.peasants[god],
        "card": len(state.hands[god]),
    }
    facts = [f"{state.vp[god]} VP", f"dial step {state.dial[god]} (Threat {threat(state, god)})"]
    facts += [*_counted(speaker, amounts.items()), *map(speaker.title, state.upgrades[god])]
    return f"{speaker.name(GODS[god])}: {', '.join(facts)}"


def _board(state: State, speaker: Speaker) -> Iterator[str]:
    for region, parts in board_contents(state, speaker).items():
        yield f"{speaker.name(region)}: {'; '.join(parts)}"
    if track := [speaker.title(card) for card in state.track if card]:
        yield f"Old World track: {', '.join(track)}"


def board_contents(state: State, speaker: Speaker) -> dict[str, list[str]]:
    """What lies in each region that is not empty."""
    return {
        name: parts
        for region, name in enumerate(REGIONS)
        if (parts := [", ".join(part) for part in _region_parts(state, speaker, region) if part])
    }


def _region_parts(state: State, speaker: Speaker, region: Region) -> Iterator[list[str]]:
    if state.ruins[region]:
        yield [speaker.say("referee.ruined")]
    for god in state.rules.gods:
        kinds = [KINDS[one.kind] for one in state.figures[region] if one.owner == god]
        amounts = {str(kind): kinds.count(kind) for kind in KINDS}
        amounts["corruption-token"] = state.corruption[region][god]
        if own := _counted(speaker, amounts.items()):
            yield [f"{speaker.name(GODS[god])} ({', '.join(own)})"]
    yield _counted(speaker, zip(TOKENS, state.tokens[region], strict=True))
    yield [speaker.title(card) for card in state.spaces[region] if card]


def _reconstructions(state: State, speaker: Speaker) -> Iterator[str]:
    for card in reconstructed(state):
        grade = state.rules.cards[card].grade
        yield f"{speaker.title(card)} (grade {grade}): {speaker.card_text(card)}"
    for god in reconstructed_dials(state):
        grade = state.rules.sheets[GODS.index(god)].dial_grade
        yield f"The dial rewards of {speaker.noun(god, 'the')} (grade {grade})"


def reconstructed_dials(state: State) -> list[str]:
    """The gods whose dials turned, and whose rewards are our own guess."""
    turned = {event.god for event in state.events or () if isinstance(event, DialTurned)}
    sheets = state.rules.content.gods.items()
    return [god for god, sheet in sheets if god in turned and is_reconstructed(sheet.dial_grade)]
