"""At a real table chance is a question: the game waits to be told what was drawn or rolled."""

from collections import Counter
from typing import Final

from citow.engine import moves
from citow.engine.chance import FACES, ToldChance, dice_left
from citow.engine.constants import (
    ALL_REGIONS,
    NO_TOKEN,
    NOBLE,
    NOBODY,
    PEASANT,
    SKAVEN,
    WARPSTONE,
    God,
    Region,
    Token,
)
from citow.engine.moves import AUTO, Move
from citow.engine.pieces import place_tokens
from citow.engine.rules import Rules
from citow.engine.state import State
from citow.engine.statements import Prompt
from citow.engine.steps import Question, Step


class TableQuestion(Question):
    """It is NOBODY's. On a copy that has dice of its own, such as a view's, it answers itself."""

    def __init__(self, god: God = NOBODY) -> None:
        super().__init__(god)

    def outcomes(self, state: State) -> list[Move]:
        """What chance could bring. One may stand here several times."""
        raise NotImplementedError

    def moves(self, state: State) -> list[Move]:
        outcomes = list(dict.fromkeys(self.outcomes(state)))
        if not outcomes:
            return []
        return [*outcomes, AUTO] if isinstance(state.chance, ToldChance) else [AUTO]


def starting_tokens(rules: Rules) -> list[Token]:
    """S4."""
    tokens = [NOBLE] * 2 + [WARPSTONE] * rules.options.starting_warpstones + [PEASANT] * 2
    return tokens + [SKAVEN if rules.with_the_rat else PEASANT] * 2


def scatter(state: State, tokens: list[Token], regions: list[Region]) -> None:
    """At random, and at most one to a region."""
    drawn = state.chance.shuffled(tokens + [NO_TOKEN] * (len(regions) - len(tokens)))
    for region, token in zip(regions, drawn, strict=False):
        if token != NO_TOKEN:
            place_tokens(state, token, region, 1, "")


class TellTokens(TableQuestion):
    """The starting tokens, in any order."""

    id = "tell-tokens"

    def _left(self, state: State) -> list[Token]:
        placed = Counter([one for here in state.tokens for one in _listed(here)])
        return list((Counter(starting_tokens(state.rules)) - placed).elements())

    def _empty(self, state: State) -> list[Region]:
        return [at for at in ALL_REGIONS if not any(state.tokens[at]) and not state.ruins[at]]

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(self.id, amount=len(self._left(state)))

    def outcomes(self, state: State) -> list[Move]:
        tokens = self._left(state)
        return [moves.choose_token(token, at) for at in self._empty(state) for token in tokens]

    def answer(self, state: State, move: Move) -> None:
        if move is AUTO:
            scatter(state, self._left(state), self._empty(state))
        else:
            place_tokens(state, move.token, move.region, 1, "")
            state.push(self)


def _listed(amounts: tuple[int, ...]) -> list[Token]:
    return [token for token, amount in enumerate(amounts) for _ in range(amount)]


class TellDice(TableQuestion):
    """One die at a time. It lies on the step that rolls, which runs again after each answer."""

    id = "tell-dice"

    def __init__(
        self,
        you: God,
        dice: int,
        timing: str,
        region: Region,
        source: str,
        faces: tuple[int, ...] = (),
        god: God = NOBODY,
    ) -> None:
        super().__init__(god)
        self.you: Final = you  # who rolls, or NOBODY for an Old World card
        self.dice: Final = dice  # before any six adds to them
        self.timing: Final = timing
        self.region: Final = region
        self.source: Final = source
        self.faces: Final = faces  # those told so far

    def is_battle(self) -> bool:
        return self.timing != "card"

    def left(self, state: State, faces: tuple[int, ...]) -> int:
        return dice_left(self.dice, faces, self.is_battle() and state.rules.exploding_sixes)

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(
            self.id if self.is_battle() else "tell-die",
            self.you,
            self.region,
            source=self.source,
            amount=self.left(state, self.faces),
            values=self.faces,
            detail=self.timing,
        )

    def outcomes(self, state: State) -> list[Move]:
        return [moves.roll(face) for face in FACES]

    def answer(self, state: State, move: Move) -> None:
        faces = self.faces if move is AUTO else (*self.faces, move.number)
        while move is AUTO and self.left(state, faces):
            faces += (state.chance.die(),)
        self.go_on(state, faces)

    def go_on(
        self, state: State, faces: tuple[int, ...], counted: tuple[int, int] | None = None
    ) -> None:
        """Run the step that waits, with these faces, or with hits and fours in their place."""
        chance = state.chance
        chance.script = faces + chance.script
        if isinstance(chance, ToldChance):
            chance.counted = counted
            state._stack.pop().run(state)
            # After a correction it may need fewer, and they must not serve another roll.
            chance.script, chance.counted = (), None


def awaits_dice(
    state: State, step: Step, you: God, dice: int, timing: str, region: Region, source: str
) -> bool:
    """Whether the table must first say what a step rolls. If so, the step is put back to wait."""
    chance = state.chance
    if not isinstance(chance, ToldChance) or chance.counted is not None:
        return False
    asked = TellDice(you, dice, timing, region, source, chance.script)
    if not asked.left(state, chance.script):
        return False
    chance.script = ()
    state.push_all([asked, step])
    return True
