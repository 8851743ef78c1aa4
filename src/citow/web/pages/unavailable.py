"""Why things on the table cannot be picked, found by putting the moves to the engine."""

from collections.abc import Iterator

from citow.content.ids import KINDS, REGIONS
from citow.engine import moves
from citow.engine.figures import Figure, plain
from citow.engine.flow import question
from citow.engine.hits import AssignHits, current
from citow.engine.moves import Move
from citow.engine.names import NOWHERE, Region
from citow.engine.phases.summoning import Turn, summonable
from citow.engine.refusals import explain
from citow.engine.view import View
from citow.text import Speaker
from citow.web.pages import targets
from citow.web.pages.answers import step_of

Reasons = Iterator[tuple[str, str]]


def reasons(view: View, step: str, speaker: Speaker) -> dict[str, str]:
    """By the CSS selector of each thing that the viewer cannot pick at a step of the prompt."""
    if not view.moves:
        return {}
    is_turn = isinstance(question(view.state), Turn)
    return dict(_on_a_turn(view, step, speaker) if is_turn else _at_a_question(view, speaker))


def _on_a_turn(view: View, step: str, speaker: Speaker) -> Reasons:
    for placings in _placings(view):
        refused = [move for move in placings if move not in view.moves]
        if len(refused) == len(placings):
            yield targets.picked_for(refused[0]), _nowhere(view, refused, speaker)
        elif step_of(placings[0]) == step:
            for move in refused:
                yield targets.region(move.region), _refusal(view, move, speaker)


def _placings(view: View) -> list[tuple[Move, ...]]:
    """For each follower, figure and card of the viewer's, its move into every region."""
    state, god = view.state, view.god
    figures: list[tuple[Figure, str, Region]]
    figures = [(plain(god, kind), name, NOWHERE) for kind, name in enumerate(KINDS)]
    figures += [one for one in summonable(state, god) if one[2] != NOWHERE]
    return [*(moves.summons(*one) for one in figures), *map(moves.plays, dict.fromkeys(view.hand))]


def _nowhere(view: View, refused: list[Move], speaker: Speaker) -> str:
    """Of nine refusals, the lowest price and any bans say more than a region out of reach."""
    refusals = [explain(view.state, move.text) for move in refused]
    costly = [one for one in refusals if one.kind == "too-costly"]
    telling = [min(costly, key=lambda one: one.amount)] if costly else []
    telling += [one for one in refusals if one.source]
    telling = telling or [
        one for one in refusals if one.kind not in ("out-of-reach", "already-there")
    ]
    return " ".join(dict.fromkeys(map(speaker.refusal, telling or refusals)))


def _at_a_question(view: View, speaker: Speaker) -> Reasons:
    state, asked = view.state, question(view.state)
    not_now = speaker.say("unavailable.not-now")
    yield from ((targets.in_reserve(kind), not_now) for kind in KINDS)
    offered = {move.card for move in view.moves}
    yield from ((targets.in_tray(card), not_now) for card in view.hand if card not in offered)

    if isinstance(asked, AssignHits):
        region = current(state).region
        for figure in state.figures[region]:
            move = moves.kill(figure, region)
            if figure.god != asked.attacker and not figure.slain and move not in view.moves:
                yield targets.named_by(move, region), _refusal(view, move, speaker)
    elif all(move.verb in ("choose", "done") for move in view.moves):
        # The engine refuses these only as not offered; the question or its card says why.
        open_regions = {move.region for move in view.moves} - {NOWHERE}
        for region in range(len(REGIONS) if open_regions else 0):
            if region not in open_regions:
                yield targets.region(region), _not_offered(view, speaker)


def _not_offered(view: View, speaker: Speaker) -> str:
    assert view.prompt is not None
    if card := view.prompt.source:
        title, text = speaker.title(card), speaker.card_text(card)
        return speaker.say("unavailable.by-card", card=title, text=text)
    return speaker.say("unavailable.not-offered", question=speaker.prompt(view.prompt))


def _refusal(view: View, move: Move, speaker: Speaker) -> str:
    return speaker.refusal(explain(view.state, move.text))
