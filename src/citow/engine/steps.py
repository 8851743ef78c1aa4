"""Pending work, as small unchanging values that can be copied and saved at any decision."""

from dataclasses import dataclass, replace
from typing import ClassVar

from citow.engine.effect import Effect
from citow.engine.figures import Figure
from citow.engine.moves import DONE, Move
from citow.engine.names import NO_TOKEN, NOWHERE, God, Region, Token
from citow.engine.state import State
from citow.engine.statements import Prompt


@dataclass(frozen=True)
class Step:
    """Saved games hold a step's `id` and its fields' names: never change either."""

    id: ClassVar[str] = ""

    def run(self, state: State) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Question(Step):
    """A decision for `god`. One with no legal answer is dropped, and one with one is made."""

    god: God

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(self.id, self.god)

    def moves(self, state: State) -> list[Move]:
        raise NotImplementedError

    def answer(self, state: State, move: Move) -> None:
        raise NotImplementedError

    def answers_itself(self, state: State) -> bool:
        """Whether every answer leads to the same end, so that nobody need be asked."""
        return False


@dataclass(frozen=True)
class Fire(Step):
    """One effect's turn at one of the moments of `Effect`."""

    id: ClassVar[str] = "fire"
    effect: Effect
    moment: str
    region: Region

    def run(self, state: State) -> None:
        getattr(self.effect, self.moment)(state, self.region)


def due(state: State, moment: str, region: Region = NOWHERE) -> list[Step]:
    """The effects now in force that act at a moment."""
    return [Fire(effect, moment, region) for effect in state.effects(moment, region)]


@dataclass(frozen=True)
class Ask(Question):
    """A question of an effect's own, whose `choices` and `answer` hold the rules."""

    id: ClassVar[str] = "ask"
    effect: Effect
    region: Region = NOWHERE
    left: int = 1  # picks still to make, this one included
    optional: bool = False
    stage: str = ""  # tells an effect's later questions from its first
    picked: tuple[int, ...] = ()  # what the effect must remember of the earlier answers
    figure: Figure | None = None
    token: Token = NO_TOKEN

    def prompt(self, state: State) -> Prompt:
        effect = self.effect
        return Prompt.of(
            f"{effect.name}-{self.stage}" if self.stage else effect.name,
            self.god,
            self.region,
            figure=self.figure,
            token=effect.token if self.token == NO_TOKEN else self.token,
            source=effect.card,
            amount=self.left,
        )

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
            state.push(replace(self, left=self.left - 1, picked=(*self.picked, *picked)))
