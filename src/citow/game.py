"""`Game`, the public face of the engine."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from citow.bots import make_bot
from citow.content import Content
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.constants import NOBODY
from citow.engine.errors import (
    ContentError,
    PositionError,
    SavedGameError,
    first_fault,
)
from citow.engine.moves import AUTO, Move
from citow.engine.save import check_format, load_untrusted, save
from citow.engine.set_up import god_number, set_up, set_up_at_table, table_rules
from citow.engine.state import Result, State
from citow.engine.view import View
from citow.formats.content import ContentSource, check_content, load_content
from citow.formats.mistakes import Mistake
from citow.formats.moves import illegal_move
from citow.formats.positions.corrections import corrected


class Game:
    """A game of Chaos in the Old World, always stopped at a decision or at its end."""

    def __init__(self, state: State) -> None:
        """Not public: use `new`, `at_table` or `from_json`."""
        self._state = state

    @classmethod
    def new(
        cls,
        gods: Iterable[str],
        seed: int | None = None,
        *,
        content: ContentSource = None,
        **options: Any,
    ) -> "Game":
        """Set up a game. With no seed, its dice and shuffles cannot be foreseen."""
        rules = table_rules(gods, options, load_content(content))
        return cls(set_up(rules, Chance.seeded(seed)))

    @classmethod
    def at_table(
        cls,
        gods: Iterable[str],
        seed: int | None = None,
        *,
        dealt: Iterable[str] = (),
        content: ContentSource = None,
        **options: Any,
    ) -> "Game":
        """Follow a game on a real table. citow deals the cards of the `dealt` gods only."""
        return cls(set_up_at_table(table_rules(gods, options, load_content(content)), dealt, seed))

    @property
    def gods(self) -> tuple[str, ...]:
        """Who plays, in god order."""
        return self._state.rules.god_ids

    @property
    def to_move(self) -> str | None:
        """Whose decision it is, or "table" for a question of chance; None once the game is over."""
        return run.to_move(self._state)

    @property
    def result(self) -> Result | None:
        result = self._state.result
        return result and Result(result.reason, result.winners[:])

    def legal_moves(self) -> Sequence[Move]:
        return self._state.moves

    def play(self, move: Move | str) -> None:
        """Make a move, or raise IllegalMoveError and change nothing."""
        if not run.try_move(self._state, move):
            raise illegal_move(self._state, move)

    def correct(self, tables: Mapping[str, Any]) -> None:
        """Change what a position's tables name, or raise PositionError and change nothing."""
        try:
            self._state = corrected(self._state, tables)
        except Mistake as mistake:
            raise PositionError(str(mistake)) from None

    def suggest(
        self,
        bot: str = "hard",
        *,
        think_ms: int | None = None,
        iterations: int | None = None,
        seed: int | None = None,
    ) -> Move:
        """The move that a bot would make, from the mover's view. The game is unchanged."""
        chooser = make_bot(bot, seed, think_ms=think_ms, iterations=iterations)
        asked = run.question(self._state)
        if asked is None:
            raise illegal_move(self._state, "")
        return AUTO if asked.god == NOBODY else chooser.choose(View(self._state, asked.god))

    def copy(self) -> "Game":
        return Game(self._state.copy())

    def view(self, god: str | None) -> dict[str, Any]:
        """All that a god, or with None a spectator, may know, as plain data."""
        number = NOBODY if god is None else god_number(str(god), self.gods)
        return View(self._state, number).to_dict()

    def to_json(self) -> str:
        """The whole game with its content and its secrets."""
        state = json.dumps(save(self._state), separators=(",", ":"))
        return f'{state[:-1]},"content":{self._state.rules.content.to_json()}}}'

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        try:
            data = json.loads(text)
        except (ValueError, TypeError, RecursionError) as error:
            raise SavedGameError(f"This is not JSON: {error}") from error
        check_format(data)
        try:
            content = Content.from_json(json.dumps(data.pop("content", None)))
            check_content(content)
        except ContentError as error:
            raise SavedGameError(f"The game's content is damaged: {error}") from error
        except ValidationError as error:
            raise SavedGameError(f"The game's content is damaged: {first_fault(error)}") from error
        return Game(load_untrusted(data, content))

    def __reduce__(self) -> tuple[object, ...]:
        return Game.from_json, (self.to_json(),)


def state_of(game: Game) -> State:
    """Not public: for the lab's environment, which wraps a `Game`."""
    return game._state  # noqa: SLF001
