"""The legal moves as buttons, each tied to the thing on the table that it is about.

A summon or a card takes two clicks, so the buttons come in steps: what, and then where.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine import prices
from citow.engine.flow import question
from citow.engine.hits import AssignHits, hits_to_kill
from citow.engine.moves import PASS, Move
from citow.engine.names import NO_TOKEN, NOBODY, NOWHERE
from citow.engine.view import View
from citow.reference.links import rule_of_prompt
from citow.text import Speaker
from citow.web.pages import targets

FIRST_STEP = ""
ON_THE_BOARD = "on-the-board"
PASSING = "pass"
LETTERS_BESIDE_A_QUESTION = 36


@dataclass(frozen=True)
class Answer:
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


@dataclass(frozen=True)
class Step:
    name: str
    question: str
    answers: list[Answer] = field(default_factory=list)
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


def steps(view: View, speaker: Speaker) -> list[Step]:
    """None unless it is the viewer's decision."""
    if not view.moves or view.prompt is None:
        return []
    asked = view.prompt
    placings: dict[Answer, list[Move]] = defaultdict(list)
    direct = []
    for move in view.moves:
        if move.verb in ("summon", "play"):
            placings[_pick(view, move, speaker)].append(move)
        elif move != PASS:
            direct.append(_direct(view, move, speaker))

    later = [_where(view, pick, moves, speaker) for pick, moves in placings.items()]
    picks = [replace(pick, is_hidden=True) for pick in placings]
    if movable := [pick for pick in placings if not pick.is_from_tray]:
        later.append(Step(ON_THE_BOARD, speaker.say("ask.which-figure"), movable, rule="U3"))
        picks.append(Answer(speaker.say("ask.move-figure"), next=ON_THE_BOARD))
    if PASS in view.moves:
        later.append(_passing(asked.amount, speaker))
        direct.append(Answer(speaker.move(PASS), next=PASSING))
    if placings:
        lead, hint = speaker.say("ask.turn", amount=asked.amount), speaker.say("ask.pick-hint")
    else:
        lead, hint = speaker.say("ask.yours", question=speaker.prompt(asked)), ""
    first = Step(
        FIRST_STEP, lead, picks + direct, hint, asked.source, asked.region, rule_of_prompt(asked)
    )
    return [first, *later]


def offered_cards(view: View) -> list[str]:
    """Cards to choose from that lie neither in the hand nor on the map, such as upgrades."""
    loose = [move for move in view.moves if move.card and move.region == NOWHERE]
    return [move.card for move in loose if move.verb != "discard" or move.card not in view.hand]


def step_of(move: Move) -> str:
    """The name of the step at which a summon or a card is given its region."""
    if move.figure is None:
        return move.card
    if move.origin == NOWHERE:
        return KINDS[move.figure.kind]
    return f"{move.figure.words} {REGIONS[move.origin]}"


def _passing(power: int, speaker: Speaker) -> Step:
    """Going back comes last, where Pass was, so that a double click passes nothing up."""
    answers = [
        Answer(speaker.say("passing.confirm"), move=PASS.text),
        Answer(speaker.say("passing.back"), next=FIRST_STEP),
    ]
    asking = speaker.say("passing.question", amount=power)
    return Step(PASSING, asking, answers, speaker.say("passing.hint"), rule="U2")


def _pick(view: View, move: Move, speaker: Speaker) -> Answer:
    """The first click of a summon or of a card."""
    step, target = step_of(move), targets.picked_for(move)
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
    answers = [
        Answer(
            speaker.name(REGIONS[move.region]),
            move=move.text,
            target=targets.region(move.region),
            power=_price(view, move),
        )
        for move in moves
    ]
    asking = speaker.say("ask.where", thing=pick.label)
    card = moves[0].card or None
    return Step(step_of(moves[0]), asking, answers, card=card, rule="U5" if card else "U4")


def _price(view: View, move: Move) -> int:
    if move.figure is None:
        return prices.card_cost(view.state, view.god, move.card, move.region)
    return prices.summon_cost(view.state, view.god, move.figure, move.origin, move.region)


def _direct(view: View, move: Move, speaker: Speaker) -> Answer:
    asked, hits = question(view.state), None
    if isinstance(asked, AssignHits) and move.figure is not None:
        hits = hits_to_kill(view.state, asked.attacker, move.figure, move.region)
    god = move.god if move.figure is None else move.figure.owner
    # In a row of cards the verb would only be repeated.
    is_one_of_many = move.card and move.region == NOWHERE and len(view.moves) > 2
    return Answer(
        speaker.title(move.card) if is_one_of_many else speaker.move(move, view.prompt),
        move=move.text,
        target=targets.named_by(move, move.region),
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
