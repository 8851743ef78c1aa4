"""What the referee says of a position: the account, what it needs next, and the odds."""

from collections import defaultdict
from functools import partial
from typing import Final, NamedTuple

from citow.analysis import odds_report
from citow.analysis.edits import phases_from
from citow.analysis.odds import Effort, Odds, all_odds
from citow.analysis.referee import Playthrough, Working, Workings
from citow.content.ids import GODS, REGIONS
from citow.engine import run
from citow.engine.constants import NOWHERE
from citow.engine.events import Event, PhaseBegan
from citow.formats.positions.answer import board_contents, reconstructed, reconstructed_dials
from citow.formats.positions.model import Position
from citow.learn.cards import CardFace
from citow.learn.links import rule_of_event, rule_of_prompt
from citow.learn.rulebook import rule
from citow.server.pages.referee.form import Focus
from citow.text import Speaker

# A sampled chance is then within 3 percentage points.
PAGE_EFFORT: Final = Effort(branches=1500, samples=1100)
# More answers than this are grouped by region.
MOST_UNGROUPED: Final = 12


class Line(NamedTuple):
    event: Event
    text: str
    rule: str | None
    workings: list[Working]
    is_reconstructed: bool


class Asked(NamedTuple):
    god: str
    text: str
    rule: str | None
    groups: dict[str, dict[str, str]]  # under each heading, the label of each move


class Result:
    gods, regions = GODS, REGIONS

    def __init__(
        self, playthrough: Playthrough, position: Position, speaker: Speaker, focus: Focus
    ) -> None:
        self.focus = focus
        self.playthrough, self.position, self.speaker = playthrough, position, speaker
        self.state = playthrough.state
        self.rule = partial(rule, speaker)
        self.percent = partial(odds_report.percent, speaker)
        self.method = partial(odds_report.method, speaker)
        self.means = partial(odds_report.means, speaker)
        self.next_phase = phases_from(position.phases[-1], 2)[-1]

    def lines(self) -> list[Line]:
        guesses = reconstructed(self.state)
        return [
            Line(
                event,
                self.speaker.event(event),
                rule_of_event(event),
                Workings(step, self.speaker).of(event),
                event.source in guesses,
            )
            for step in self.playthrough.steps
            for event in step.events
        ]

    def cited(self, lines: list[Line]) -> list[str]:
        rules = [line.rule for line in lines if line.event.kind != "phase"]
        rules += [working.rule for line in lines for working in line.workings]
        return sorted({one for one in rules if one})

    def wanted_workings(self) -> list[Working]:
        wanted = self.playthrough.wanted
        return Workings(wanted.with_misses, self.speaker).of(wanted.roll) if wanted else []

    def face(self, card: str) -> CardFace:
        return CardFace(card, self.state.rules, self.speaker)

    def asked(self) -> Asked | None:
        question, moves = run.question(self.state), self.state.moves
        if question is None:
            return None
        prompt = question.prompt(self.state)
        groups: dict[str, dict[str, str]] = defaultdict(dict)
        tried = self.focus.card, REGIONS.index(self.focus.region)
        first = next((one for one in moves if one.card and (one.card, one.region) == tried), None)
        if first:
            groups[""][first.text] = self.speaker.move(first, prompt)
        for move in sorted(moves, key=lambda move: move.region * (len(moves) > MOST_UNGROUPED)):
            is_grouped = len(moves) > MOST_UNGROUPED and move.region != NOWHERE
            heading = self.speaker.name(REGIONS[move.region]) if is_grouped else ""
            groups[heading][move.text] = self.speaker.move(move, prompt)
        text = self.speaker.prompt(prompt)
        return Asked(GODS[question.god], text, rule_of_prompt(prompt), groups)

    def bad_move(self) -> str | None:
        """Why the next of a file's moves cannot be made."""
        error, at = self.playthrough.bad_move, self.playthrough.answered
        if error is None:
            return None
        say = self.speaker.say
        why = (
            self.speaker.refusal(error.refusal)
            if self.state.moves
            else say("mistake.table.left-over")
        )
        return say("referee.misfit", number=at + 1, move=self.position.moves[at][:60], why=why)

    def standings(self) -> dict[str, dict[str, tuple[int, int]]]:
        """By god, each number before and after."""
        start, state = self.playthrough.start, self.state
        return {
            GODS[god]: {
                key: (getattr(start, key)[god], getattr(state, key)[god])
                for key in ("vp", "counters", "dial")
            }
            for god in state.rules.gods
        }

    def board(self) -> dict[str, list[str]]:
        return board_contents(self.state, self.speaker)

    def reconstructed(self) -> list[CardFace]:
        return [self.face(card) for card in reconstructed(self.state)]

    def reconstructed_dials(self) -> list[str]:
        return reconstructed_dials(self.state)

    def odds(self) -> tuple[list[Odds], bool]:
        """The battles as their phase begins, and whether play has yet to get there."""
        phases = self.position.phases
        begun = (one.before for one in self.playthrough.steps if PhaseBegan("battle") in one.events)
        state = next(begun, None) if "battle" in phases else self.playthrough.start
        return all_odds(state or self.state, PAGE_EFFORT, self.position.seed), state is None

    def guessed_titles(self, odds: Odds) -> list[str]:
        return [self.speaker.title(card) for card in odds_report.reconstructed_in(self.state, odds)]
