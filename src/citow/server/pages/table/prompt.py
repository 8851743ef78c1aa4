"""The legal moves as buttons tied to things on the table, and why others cannot be picked.

A summon or a card takes two clicks, so the buttons come in steps: what, and then where.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine import moves, run
from citow.engine.constants import NO_SPACE, NO_TOKEN, NOBODY, NOWHERE, Region
from citow.engine.figures import Figure, plain
from citow.engine.moves import PASS, Move
from citow.engine.phases import costs
from citow.engine.phases.hits import current, hits_needed, living_enemies
from citow.engine.phases.summoning import summonable
from citow.engine.refusals import explain
from citow.engine.view import View
from citow.learn.links import rule_of_prompt
from citow.server.pages.rendering import render
from citow.text import Speaker
from citow.text.cards import effect_text


def picked_for(move: Move) -> str:
    """What is picked up for a summon or a card."""
    if move.figure is None:
        return in_tray(move.card)
    if move.origin == NOWHERE:
        return in_reserve(KINDS[move.figure.kind])
    return named_by(move, move.origin)


def named_by(move: Move, at: Region) -> str:
    """Empty if the move names nothing."""
    if at == NOWHERE:
        if move.card:
            return in_tray(move.card)
        return "" if move.god == NOBODY else f".standing.god-{GODS[move.god]}"
    if move.figure is not None:
        return f'{in_region(at)} [data-figure="{move.figure.words}"]'
    if move.token != NO_TOKEN:
        return f'{in_region(at)} [data-token="{TOKENS[move.token]}"]'
    if move.god != NOBODY:
        return f'{in_region(at)} [data-corruption="{GODS[move.god]}"]'
    if move.space != NO_SPACE:
        return f'{in_region(at)} [data-space="{move.space}"]'
    return in_region(at)


def in_region(at: Region) -> str:
    return f'[data-region="{REGIONS[at]}"]'


def in_tray(card: str) -> str:
    return f'#tray .held-card[data-card="{card}"]'


def in_reserve(kind: str) -> str:
    return f'#tray [data-reserve="{kind}"]'


FIRST_STEP = ""
ON_THE_BOARD = "on-the-board"
PASSING = "pass"
LETTERS_BESIDE_A_QUESTION = 36


class Answer(NamedTuple):
    """It makes a `move`, or else leads to the `next` step."""

    label: str
    move: str | None = None
    next: str | None = None
    target: str = ""  # a CSS selector
    sprite: str = ""
    god: str = ""
    power: int | None = None
    hits: int | None = None
    # Its target is labelled elsewhere, in the tray or at another step, so it takes no room here.
    is_hidden: bool = False

    @property
    def is_from_tray(self) -> bool:
        return self.next is not None and self.target.startswith("#tray")


class Step(NamedTuple):
    name: str
    question: str
    answers: tuple[Answer, ...]
    hint: str = ""
    card: str | None = None  # the card to read before answering
    region: str | None = None  # where to look
    rule: str | None = None

    @property
    def is_pick(self) -> bool:
        """Whether something has been picked up, and can be put back."""
        return self.name not in (FIRST_STEP, PASSING)

    @property
    def is_crowded(self) -> bool:
        """Whether the answers need a row of their own under the question."""
        labels = [answer.label for answer in self.answers if not answer.is_hidden]
        return self.is_pick or len(labels) > 2 or len("".join(labels)) > LETTERS_BESIDE_A_QUESTION


def steps(view: View, speaker: Speaker, turn: str = "") -> list[Step]:
    """None unless it is the viewer's decision. `turn` replaces the words that offer a turn."""
    if not view.moves or view.prompt is None:
        return []
    asked = view.prompt
    by_step: dict[str, list[Move]] = defaultdict(list)
    direct = []
    for move in view.moves:
        if move.verb in ("summon", "play"):
            by_step[step_of(move)].append(move)
        elif move != PASS:
            direct.append(_direct(view, move, speaker))

    placings = {_pick(view, moves[0], speaker): moves for moves in by_step.values()}
    later = [_where(view, pick, moves, speaker) for pick, moves in placings.items()]
    picks = [pick._replace(is_hidden=True) for pick in placings]
    if movable := tuple(pick for pick in placings if not pick.is_from_tray):
        later.append(Step(ON_THE_BOARD, speaker.say("ask.which-figure"), movable, rule="U3"))
        picks.append(Answer(speaker.say("ask.move-figure"), next=ON_THE_BOARD))
    if PASS in view.moves:
        later.append(_passing(asked.amount, speaker))
        direct.append(Answer(speaker.move(PASS), next=PASSING))
    if placings:
        lead = turn or speaker.say("ask.turn", amount=asked.amount)
        hint = speaker.say("ask.pick-hint")
    elif _is_offer(view):
        # The button says what is offered, so the question need not.
        about = {"card": speaker.title(str(asked.source)), "region": asked.region}
        lead, hint = speaker.say_fitting("ask.whether", about), ""
    else:
        lead, hint = speaker.say("ask.yours", question=speaker.prompt(asked)), ""
    answers, rule = (*picks, *direct), rule_of_prompt(asked)
    return [Step(FIRST_STEP, lead, answers, hint, asked.source, asked.region, rule), *later]


def _is_offer(view: View) -> bool:
    """A yes or no. Its "yes" names a region or a god, which is not there to be picked."""
    return view.prompt is not None and view.prompt.detail == "offer"


def render_prompt(view: View, speaker: Speaker, turn: str = "") -> str:
    god = GODS[view.god]
    return "\n".join(_drawn_step(step, god, speaker) for step in steps(view, speaker, turn))


@lru_cache(maxsize=2048)
def _drawn_step(step: Step, god: str, speaker: Speaker) -> str:
    buttons = Markup("\n".join(_button(answer, speaker) for answer in step.answers))
    return render("table/step", speaker, step=step, god=god, buttons=buttons)


@lru_cache(maxsize=8192)
def _button(answer: Answer, speaker: Speaker) -> str:
    return render("table/answer", speaker, answer=answer)


def offered_cards(view: View) -> tuple[str, ...]:
    """Cards to choose from that lie neither in the hand nor on the map, such as upgrades."""
    loose = [move for move in view.moves if move.card and move.region == NOWHERE]
    return tuple(one.card for one in loose if one.verb != "discard" or one.card not in view.hand)


def step_of(move: Move) -> str:
    """The name of the step at which a summon or a card is given its region."""
    if move.figure is None:
        return move.card
    if move.origin == NOWHERE:
        return KINDS[move.figure.kind]
    return f"{move.figure.words} {REGIONS[move.origin]}"


def _passing(power: int, speaker: Speaker) -> Step:
    """Going back comes last, where Pass was, so that a double click passes nothing up."""
    answers = (
        Answer(speaker.say("passing.confirm"), move=PASS.text),
        Answer(speaker.say("passing.back"), next=FIRST_STEP),
    )
    asking = speaker.say("passing.question", amount=power)
    return Step(PASSING, asking, answers, speaker.say("passing.hint"), rule="U2")


def _pick(view: View, move: Move, speaker: Speaker) -> Answer:
    """The first click of a summon or of a card."""
    step, target = step_of(move), picked_for(move)
    if move.figure is None:
        return Answer(speaker.title(move.card), next=step, target=target)
    figure = move.figure
    title = speaker.translated(view.state.rules.followers[figure.owner][figure.kind].title)
    if move.origin == NOWHERE:
        return Answer(title, next=step, target=target)
    origin = REGIONS[move.origin]
    marks = [speaker.say(f"phrase.mark.{mark}") for mark in figure.noun.split()[:-1]]
    name = f"{title} ({', '.join(marks)})" if marks else title
    return Answer(
        speaker.say("ask.figure-in", figure=name, region=origin),
        next=step,
        target=target,
        sprite=_sprite(move),
        god=GODS[figure.owner],
    )


def _where(view: View, pick: Answer, moves: list[Move], speaker: Speaker) -> Step:
    answers = tuple(_placing(move.text, move.region, _price(view, move), speaker) for move in moves)
    asking = speaker.say("ask.where", thing=pick.label)
    card = moves[0].card or None
    return Step(step_of(moves[0]), asking, answers, card=card, rule="U5" if card else "U4")


@lru_cache(maxsize=8192)
def _placing(move: str, at: Region, power: int, speaker: Speaker) -> Answer:
    return Answer(speaker.name(REGIONS[at]), move=move, target=in_region(at), power=power)


def _price(view: View, move: Move) -> int:
    if move.figure is None:
        return costs.card_cost(view.state, view.to_move, move.card, move.region)
    return costs.summon_cost(view.state, view.to_move, move.figure, move.origin, move.region)


def _direct(view: View, move: Move, speaker: Speaker) -> Answer:
    hits = hits_needed(view.state, move) if move.verb == "kill" and move.figure else None
    god = move.god if move.figure is None else move.figure.owner
    # In a row of cards the verb would only be repeated.
    is_one_of_many = move.card and move.region == NOWHERE and len(view.moves) > 2
    return Answer(
        speaker.title(move.card) if is_one_of_many else speaker.move(move, view.prompt),
        move=move.text,
        target="" if _is_offer(view) else named_by(move, move.region),
        sprite=_sprite(move),
        god="" if god == NOBODY else GODS[god],
        hits=hits,
    )


def _sprite(move: Move) -> str:
    if move.figure is not None:
        return f"figure-{GODS[move.figure.owner]}-{KINDS[move.figure.kind]}"
    if move.token != NO_TOKEN:
        return f"token-{TOKENS[move.token]}"
    return "" if move.god == NOBODY else f"emblem-{GODS[move.god]}"


Reasons = Iterator[tuple[str, str]]


def reasons(view: View, step: str, speaker: Speaker) -> dict[str, str]:
    """By the CSS selector of each thing that the viewer cannot pick at a step of the prompt."""
    if not view.moves:
        return {}
    is_turn = run.point(view.state) == run.TURN
    return dict(_on_a_turn(view, step, speaker) if is_turn else _at_a_question(view, speaker))


def _on_a_turn(view: View, step: str, speaker: Speaker) -> Reasons:
    for placings in _placings(view):
        refused = [move for move in placings if move not in view.moves]
        if len(refused) == len(placings):
            yield picked_for(refused[0]), _nowhere(view, refused, speaker)
        elif step_of(placings[0]) == step:
            for move in refused:
                yield in_region(move.region), _refusal(view, move, speaker)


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
    state = view.state
    not_now = speaker.say("unavailable.not-now")
    yield from ((in_reserve(kind), not_now) for kind in KINDS)
    offered = {move.card for move in view.moves}
    yield from ((in_tray(card), not_now) for card in view.hand if card not in offered)

    if view.moves[0].verb == "kill":
        region = current(state).region
        for figure in living_enemies(state):
            move = moves.kill(figure, region)
            if move not in view.moves:
                yield named_by(move, region), _refusal(view, move, speaker)
    elif not _is_offer(view) and all(move.verb in ("choose", "done") for move in view.moves):
        # The engine refuses these only as not offered; the question or its card says why.
        open_regions = {move.region for move in view.moves} - {NOWHERE}
        for region in range(len(REGIONS) if open_regions else 0):
            if region not in open_regions:
                yield in_region(region), _not_offered(view, speaker)


def _not_offered(view: View, speaker: Speaker) -> str:
    assert view.prompt is not None
    if card := view.prompt.source:
        title, text = speaker.title(card), effect_text(speaker, speaker.card(card))
        return speaker.say("unavailable.by-card", card=title, text=text)
    return speaker.say("unavailable.not-offered", question=speaker.prompt(view.prompt))


def _refusal(view: View, move: Move, speaker: Speaker) -> str:
    return speaker.refusal(explain(view.state, move.text))
