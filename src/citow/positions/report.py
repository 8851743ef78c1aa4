"""The outcome of a position, for a person to read."""

from collections.abc import Iterable, Iterator

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.content.model import is_reconstructed
from citow.engine import flow
from citow.engine.names import ALL_REGIONS, God, Region
from citow.engine.standings import threat
from citow.engine.state import State
from citow.positions.answer import reconstructed
from citow.text import Speaker


def report(state: State) -> str:
    speaker = Speaker("en", state.rules)
    sections = {
        "What happens": [speaker.event(event) for event in state.events or ()],
        "The gods": [_sheet(state, speaker, god) for god in state.rules.gods],
        "The board": list(_board(state, speaker)),
        "Dice not rolled": [", ".join(map(str, state.chance.script))] * bool(state.chance.script),
        "Reconstructed: our guess at the printed game, so check your own copy": list(
            _reconstructions(state, speaker)
        ),
    }
    if asked := flow.question(state):
        heading = f"{speaker.prompt(asked.prompt(state))} Add one of these to `moves`:"
        sections[heading] = [move.text for move in state.moves]
    parts = ["\n  ".join([heading, *lines]) for heading, lines in sections.items() if lines]
    if state.result is not None:
        parts.append(speaker.result(state.result, state))
    return "\n\n".join(parts)


def _counted(speaker: Speaker, amounts: Iterable[tuple[str, int]]) -> list[str]:
    return [speaker.say("referee.counted", amount=n, noun=noun) for noun, n in amounts if n]


def _sheet(state: State, speaker: Speaker, god: God) -> str:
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
    for region in ALL_REGIONS:
        if parts := region_contents(state, speaker, region):
            yield f"{speaker.name(REGIONS[region])}: {'; '.join(parts)}"
    if track := [speaker.title(card) for card in state.track if card]:
        yield f"Old World track: {', '.join(track)}"


def region_contents(state: State, speaker: Speaker, region: Region) -> list[str]:
    return [", ".join(part) for part in _region(state, speaker, region) if part]


def _region(state: State, speaker: Speaker, region: Region) -> Iterator[list[str]]:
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
    turned = {event.god for event in state.events or () if event.kind == "dial"}
    sheets = state.rules.content.gods.items()
    return [god for god, sheet in sheets if god in turned and is_reconstructed(sheet.dial_grade)]
