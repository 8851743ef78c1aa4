"""`Game`, the public face of the engine. The functions after it are for citow's own use."""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from citow.cards import rules_for
from citow.content import Content
from citow.content.ids import GODS
from citow.content_files import ContentSource, check_content, load_content
from citow.engine import flow, refusals, restoring, saving
from citow.engine.chance import Chance
from citow.engine.events import Event
from citow.engine.moves import Move
from citow.engine.names import NOBODY, God
from citow.engine.options import Options
from citow.engine.rules import Rules
from citow.engine.saved import FORMAT, SavedState
from citow.engine.soundness import unsound_part
from citow.engine.state import Result, State
from citow.engine.view import View
from citow.errors import ContentError, IllegalMoveError, SavedGameError, SetupError
from citow.text import Speaker

FEWEST_GODS = 3


class Game:
    """A game of Chaos in the Old World, always stopped at a decision or at its end."""

    def __init__(self, state: State) -> None:
        """Not public: use `new` or `from_json`."""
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
        return cls(flow.set_up(rules, Chance.seeded(seed)))

    @property
    def gods(self) -> tuple[str, ...]:
        """Who plays, in god order."""
        return self._state.rules.god_ids

    @property
    def to_move(self) -> str | None:
        """Whose decision it is; None once the game is over."""
        asked = flow.question(self._state)
        return None if asked is None else GODS[asked.god]

    @property
    def result(self) -> Result | None:
        result = self._state.result
        return result and Result(result.reason, result.winners[:])

    def legal_moves(self) -> Sequence[Move]:
        return self._state.moves

    def play(self, move: Move | str) -> None:
        """Make a move, or raise IllegalMoveError and change nothing."""
        if not flow.try_move(self._state, move):
            raise _illegal(self._state, move)

    def copy(self) -> "Game":
        return Game(self._state.copy())

    def view(self, god: str | None) -> dict[str, Any]:
        """All that a god, or with None a spectator, may know, as plain data."""
        return view_of(self, god).to_dict()

    def to_json(self) -> str:
        """The whole game with its content and its secrets."""
        state = json.dumps(snapshot(self), separators=(",", ":"))
        return f'{state[:-1]},"content":{content_of(self).to_json()}}}'

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        try:
            data = json.loads(text)
        except (ValueError, TypeError, RecursionError) as error:
            raise SavedGameError(f"This is not JSON: {error}") from error
        _check_format(data)
        try:
            content = Content.from_json(json.dumps(data.pop("content", None)))
            check_content(content)
        except ContentError as error:
            raise SavedGameError(f"The game's content is damaged: {error}") from error
        except ValidationError as error:
            raise SavedGameError(f"The game's content is damaged: {_fault(error)}") from error
        return restore_untrusted(data, content)

    def __reduce__(self) -> tuple[object, ...]:
        return Game.from_json, (self.to_json(),)


def table_rules(gods: Iterable[str], options: Mapping[str, Any], content: Content) -> Rules:
    """S1."""
    if isinstance(gods, str) or not isinstance(gods, Iterable):
        raise SetupError(f"The gods must be a list of ids, not {gods!r}.")
    names = [str(god) for god in gods]
    numbers = sorted(_god_number(name, GODS) for name in names)
    if len(set(names)) < len(names):
        raise SetupError("Each god can play only once.")
    if len(names) < FEWEST_GODS:
        raise SetupError(f"A game needs 3 to 5 gods, not {len(names)}.")
    for name in options.keys() - Options.model_fields.keys():
        raise SetupError(_unknown("option", name, Options.model_fields))
    try:
        return rules_for(content, tuple(numbers), Options.model_validate(options))
    except ValidationError as error:
        raise SetupError(f"Bad option {_fault(error)}.") from error


def legal_move(state: State, move: Move | str) -> Move:
    legal = flow.find_move(state, move)
    if legal is None:
        raise _illegal(state, move)
    return legal


def _illegal(state: State, move: Move | str) -> IllegalMoveError:
    refusal = refusals.explain(state.copy(), " ".join(str(move).lower().split()))
    return IllegalMoveError(Speaker("en", state.rules).refusal(refusal), refusal)


def view_of(game: Game, god: str | None) -> View:
    return View(game._state, NOBODY if god is None else _god_number(str(god), game.gods))


def play_recorded(game: Game, move: Move | str) -> None:
    """As `Game.play`, which spares itself the events that this keeps for `events_of`."""
    if not flow.try_move(game._state, move, record=True):
        raise _illegal(game._state, move)


def events_of(game: Game) -> tuple[Event, ...]:
    """What the set-up, or the last move if recorded, caused, secrets included."""
    return tuple(game._state.events or ())


def content_of(game: Game) -> Content:
    return game._state.rules.content


def renew_dice(game: Game) -> None:
    """Give the game a new secret key, so that dice seen before an undo do not come again."""
    game._state.chance = Chance.seeded(None)


def reshuffle(game: Game) -> None:
    """New dice and new decks, for a game whose future has been seen. The hands stay."""
    renew_dice(game)
    state = game._state
    state.decks = [state.chance.shuffled(deck) for deck in state.decks]
    state.old_world_deck = view_of(game, None).sample(secrets.randbits(128)).old_world_deck


def snapshot(game: Game) -> dict[str, Any]:
    """The game as plain data, without its content."""
    return saving.save(game._state)


def restore(data: Mapping[str, Any], content: Content) -> Game:
    _check_format(data)
    try:
        saved = SavedState.model_validate(data)
    except ValidationError as error:
        raise SavedGameError(f"The saved game is damaged: {_fault(error)}") from error
    try:
        gods = tuple(sorted(GODS.index(god) for god in saved.gods))
        return Game(restoring.restore(saved, rules_for(content, gods, saved.options)))
    except (LookupError, TypeError, ValueError, AssertionError) as error:
        raise SavedGameError(
            f"The saved game is damaged: {error} does not fit the rest."
        ) from error


def restore_untrusted(data: Mapping[str, Any], content: Content) -> Game:
    """For data from outside: also checks that a game could have come to this state."""
    game = restore(data, content)
    if place := unsound_part(game._state):
        raise SavedGameError(f"The saved game is damaged: {place} cannot be as given.")
    return game


def _check_format(data: object) -> None:
    version = data.get("format") if isinstance(data, Mapping) else None
    if not isinstance(version, int):
        raise SavedGameError("This is not a saved game: it has no format version.")
    if version > FORMAT:
        raise SavedGameError(f"This game was saved in format {version}: it needs a newer citow.")


def _god_number(name: str, among: Iterable[str]) -> God:
    if name not in among:
        raise SetupError(_unknown("god", name, among))
    return GODS.index(name)


def _unknown(what: str, name: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(name, list(known), n=1)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from {', '.join(known)}."
    return f"There is no {what} {name!r} here. {hint}"


def _fault(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(str(part) for part in first['loc'])}: {first['msg']}"
