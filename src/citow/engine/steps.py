"""Pending work, as small unchanging values that can be copied and saved at any decision."""

from typing import ClassVar, Final, TypeVar

from citow.content.sentences import Sentence
from citow.engine import hooks
from citow.engine.constants import NO_TOKEN, NOWHERE, God, Region, Token, listed
from citow.engine.effect import Effect
from citow.engine.figures import Figure
from citow.engine.moves import DONE, Move
from citow.engine.state import State
from citow.engine.statements import Prompt


class Step:
    """Saved games hold a step's `id` and its attributes, which are its constructor's arguments."""

    id: ClassVar[str] = ""

    def run(self, state: State) -> None:
        raise NotImplementedError


class RegionStep(Step):
    def __init__(self, region: Region) -> None:
        self.region: Final = region


class GodStep(Step):
    def __init__(self, god: God) -> None:
        self.god: Final = god


class Question(GodStep):
    """A decision for `god`. One with no legal answer is dropped, and one with one is made."""

    def run(self, state: State) -> None:
        moves = self.moves(state)
        if self.is_choice(state, moves):
            self.offer(state, moves)
        elif moves:
            self.answer(state, moves[0])

    def is_choice(self, state: State, moves: list[Move]) -> bool:
        return len(moves) > 1 and not self.answers_itself(state)

    def offer(self, state: State, moves: list[Move]) -> None:
        """Wait for the god's answer."""
        state.push(self)
        state.moves = tuple(moves)

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(self.id, self.god)

    def moves(self, state: State) -> list[Move]:
        raise NotImplementedError

    def answer(self, state: State, move: Move) -> None:
        raise NotImplementedError

    def asking(self) -> Sentence | None:
        """The sentence of a composed card that this question comes from."""
        return None

    def answers_itself(self, state: State) -> bool:
        """Whether every answer leads to the same end, so that nobody need be asked."""
        return False

    def leave_out(self, state: State) -> None:
        """Called in place of `answer` by a forecast that makes no choice here."""


class Fire(Step):
    """One effect's turn at one of the moments in `hooks.py`, if it acts then."""

    id = "fire"

    def __init__(self, effect: Effect, moment: str, region: Region) -> None:
        self.effect: Final = effect
        self.moment: Final = moment
        self.region: Final = region

    def run(self, state: State) -> None:
        if hooks.BY_NAME[self.moment] in self.effect.hooks:
            self.effect.fire(state, self.moment, self.region)


def add_due(work: list[Step], state: State, moment: str, region: Region = NOWHERE) -> None:
    """Add to a list of steps the effects now in force that act at a moment."""
    for effect in state.effects(moment, region):
        work.append(Fire(effect, moment, region))


def due(state: State, moment: str, region: Region = NOWHERE) -> list[Step]:
    work: list[Step] = []
    add_due(work, state, moment, region)
    return work


def due_in_turn(state: State, moment: str, regions: tuple[Region, ...]) -> list[Step]:
    """For each of the regions, one after another."""
    work: list[Step] = []
    for region in listed(state.in_force(hooks.BY_NAME[moment])):
        if region in regions:
            add_due(work, state, moment, region)
    return work


class Ask(Question):
    """A question of an effect's own, whose `choices` and `answer` hold the rules."""

    id = "ask"

    def __init__(
        self,
        god: God,
        effect: Effect,
        region: Region = NOWHERE,
        left: int = 1,
        optional: bool = False,
        stage: str = "",
        picked: tuple[int, ...] = (),
        figure: Figure | None = None,
        token: Token = NO_TOKEN,
        set_off_in: Region | None = None,
    ) -> None:
        super().__init__(god)
        self.effect: Final = effect
        self.region: Final = region
        self.left: Final = left  # picks still to make, this one included
        self.optional: Final = optional
        self.stage: Final = stage  # tells an effect's later questions from its first
        self.picked: Final = picked  # what the effect must remember of the earlier answers
        self.figure: Final = figure
        self.token: Final = token
        self.set_off_in: Final = set_off_in  # where a `once` is used up, if not in `region`

    def prompt(self, state: State) -> Prompt:
        return self.effect.prompt(self)

    def asking(self) -> Sentence | None:
        return self.effect.asking()

    def moves(self, state: State) -> list[Move]:
        choices = self.effect.choices(state, self) if self.left > 0 else []
        if not choices:
            return choices
        state.credit(self.effect.card)
        return [*choices, DONE] if self.optional else choices

    def answer(self, state: State, move: Move) -> None:
        if move is not DONE:
            self.effect.answer(state, self, move)

    def again(self, state: State, *picked: int) -> None:
        """Ask for the next pick, if there is one to make."""
        if self.left > 1:
            left, so_far = self.left - 1, self.picked + picked
            state.push(
                Ask(
                    self.god, self.effect, self.region, left, self.optional, self.stage, so_far,
                    set_off_in=self.set_off_in,
                )
            )  # fmt: skip


T = TypeVar("T")


def descendants(kind: type[T]) -> list[type[T]]:
    found: list[type[T]] = []
    for child in kind.__subclasses__():
        found += [child, *descendants(child)]
    return found
