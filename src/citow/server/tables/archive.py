"""A finished game as one JSON file. Later versions must go on reading every format."""

import codecs
import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import from_json, to_json

from citow.bots import LEVELS
from citow.content import Content
from citow.content.ids import GODS, KINDS, LANGUAGES, GodId, RegionId, TokenId
from citow.engine import run
from citow.engine.chance import ToldChance
from citow.engine.errors import ContentError, SavedGameError
from citow.engine.save import load_untrusted
from citow.engine.save.events import EVENTS, event_data, event_from, flattened
from citow.engine.state import State
from citow.engine.view import View
from citow.formats.content import check_content
from citow.server.clock import Clock
from citow.server.errors import Invalid
from citow.server.model import (
    UNDOABLE,
    Entry,
    EntryKind,
    Name,
    Seat,
    Snapshot,
    hashed,
    new_id,
    new_token,
)
from citow.server.store import PackedGame
from citow.server.tables.seating import require_played_out
from citow.server.tables.starting import new_table
from citow.text import Speaker

FORMAT: Final = 1
# What a server imports unless its host says otherwise, and so the most that an export may be.
LARGEST_KB: Final = 8192
MOST_ENTRIES: Final = 5000
# In one entry, and in all that is not an entry. Pydantic reports every fault that it finds.
MOST_VALUES: Final = 20_000
# Well below any export's. A denser file could take 30 times its size in memory.
FEWEST_BYTES_PER_VALUE: Final = 8
FEWEST_BYTES_PER_BRACKET: Final = 28

_Words = Annotated[str, Field(pattern=r"^[a-z0-9 -]{1,200}$")]
_Level = Annotated[str, Field(pattern=f"^({'|'.join(LEVELS)})$")]
_Figure = Annotated[
    str, Field(max_length=200, pattern=f"^({'|'.join(GODS)})( [a-z]+)* ({'|'.join(KINDS)})$")
]
_Kind = Annotated[str, Field(pattern=f"^({'|'.join(EVENTS)})$")]
_Number = Annotated[int, Field(ge=-10_000, le=10_000)]
_Seconds = Annotated[float, Field(ge=0, le=1e10)]
_History = Iterable[tuple[Entry, Snapshot]]
_NOBODYS = ("start", "rematch", "keys", "paused", "resumed")


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Seat(_Part):
    human: bool
    bot: _Level | None
    name: Name
    seconds: _Seconds
    resigned: bool = False


class _Event(_Part):
    kind: _Kind
    god: GodId | None = None
    region: RegionId | None = None
    origin: RegionId | None = None
    figure: _Figure | None = None
    token: TokenId | None = None
    cards: list[_Words] = Field([], max_length=100)
    source: _Words | None = None
    amount: _Number = 0
    values: list[_Number] = Field([], max_length=500)
    detail: Annotated[str, Field(pattern=r"^[a-z0-9 _-]{1,200}$")] | None = None


class _Entry(_Part):
    kind: EntryKind
    at: _Seconds
    god: GodId | None
    move: _Words | None
    bot: _Words | None
    name: Name | None
    undone: bool
    timed_out: bool = False
    events: list[_Event] = Field(max_length=2000)
    state: Snapshot


class _File(_Part):
    format: Literal[1]
    seats: dict[GodId, _Seat]
    practice: bool
    clock: Clock | None = None
    content: dict[str, Any]
    entries: list[_Entry] = Field(min_length=1, fail_fast=True)
    # Catches the damage that leaves a well-formed file, such as a lost entry. Anyone can
    # compute it, so every other check stands without it.
    checksum: str


def export_game(game: PackedGame, largest_kb: int = LARGEST_KB) -> str:
    """With its whole history if that can be imported, and otherwise with the moves that stand."""
    require_played_out(game.table)
    if len(game.rows) <= MOST_ENTRIES:
        whole = _written(game, game.history())
        if len(whole) <= min(largest_kb, LARGEST_KB) * 1024:
            return whole
    return _written(game, _standing(game.history()))


def _standing(history: _History) -> _History:
    """Without undos and changes of seats, of which a game can have any number."""
    kept: list[tuple[Entry, Snapshot]] = []
    for entry, state in history:
        if entry.kind in ("start", "move") and not entry.undone:
            kept.append((entry, state))
        else:
            # The last before a standing move is the kept table, with the dice that came next.
            kept[-1] = kept[-1][0], state
    return kept


def _written(game: PackedGame, history: _History) -> str:
    table = game.table
    file = {
        "format": FORMAT,
        "seats": {god: _fields(seat, _Seat) for god, seat in table.seats.items()},
        "practice": table.practice,
        "clock": table.clock and vars(table.clock),
        "content": json.loads(game.content_json),
        "entries": [
            _fields(entry, _Entry)
            | {"events": [event_data(event) for event in entry.events], "state": state}
            for entry, state in history
        ],
    }
    return json.dumps(file | {"checksum": checksum(file)}, separators=(",", ":"))


def import_game(text: bytes) -> PackedGame:
    """An exported game under a new id. Nobody gets a token, so it can only be watched."""
    file = _read(text)
    content = _content(file.content)
    history = []
    for version, part in enumerate(file.entries, start=1):
        game = _game(part.state, content, version)
        entry = _entry(part, game, version, set(file.seats))
        _check_showable(entry, game)
        history.append((entry, part.state))
    if not game.result:
        raise Invalid("import-unfinished")
    if checksum(file.model_dump(exclude={"checksum"}, exclude_unset=True)) != file.checksum:
        raise Invalid("import-altered")

    # A token that nobody holds, or the players' seats would show as free.
    seats = {
        str(god): Seat(**seat.model_dump(), token_hash=hashed(new_token()) if seat.human else None)
        for god, seat in file.seats.items()
    }
    table = new_table(new_id(), game, seats, file.clock)
    table = replace(table, version=len(history), practice=file.practice, imported=True)
    return PackedGame.of(table, content, history)


def checksum(file: dict[str, Any]) -> str:
    # Times are left out, because programs that reformat JSON differ in how they write fractions.
    played = [[entry["move"], entry["events"], entry["state"]] for entry in file["entries"]]
    text = json.dumps([file["content"], played], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def _read(text: bytes) -> _File:
    size = max(len(text), LARGEST_KB * 1024)
    _check_values(text, size // FEWEST_BYTES_PER_VALUE)
    _check_values(text, size // FEWEST_BYTES_PER_BRACKET, marks=b"[{")
    try:
        # An editor may have put a byte order mark in front.
        data = from_json(text.removeprefix(codecs.BOM_UTF8))
    except ValueError as error:
        raise Invalid("import-not-json") from error
    match data:
        case {"format": int(number)} if number > FORMAT:
            raise Invalid("import-newer", number=str(number)[:20])
        case {"entries": list(entries), **rest}:
            if len(entries) > MOST_ENTRIES:
                raise Invalid("import-too-long", limit=MOST_ENTRIES)
            for part in (rest, *entries):
                _check_values(to_json(part), MOST_VALUES)
        case _:
            _check_values(text, MOST_VALUES)
    try:
        return _File.model_validate(data)
    except ValidationError as error:
        raise Invalid.from_faults("bad-import", error.errors()) from error


def _check_values(text: bytes, limit: int, marks: bytes = b",[{") -> None:
    """In JSON, one of these marks comes before every value of a list or an object."""
    if sum(map(text.count, marks)) > limit:
        raise Invalid("import-too-many", limit=limit)


def _fields(source: object, part: type[_Part]) -> dict[str, Any]:
    return {name: value for name, value in vars(source).items() if name in part.model_fields}


def _content(data: dict[str, Any]) -> Content:
    try:
        content = Content.model_validate(data)
        check_content(content)
    except ValidationError as error:
        raise Invalid.from_faults("import-content", error.errors()) from error
    except ContentError as error:
        raise Invalid("import-content", cause=str(error)) from error
    return content


def _game(state: Snapshot, content: Content, version: int) -> State:
    try:
        return load_untrusted(state, content)
    except SavedGameError as error:
        raise Invalid("import-entry", number=version, cause=str(error)) from error


def _entry(part: _Entry, game: State, version: int, gods: set[str]) -> Entry:
    if (part.kind == "start") != (version == 1) or (part.undone and part.kind not in UNDOABLE):
        raise Invalid("import-order", number=version)
    if part.timed_out and not (part.kind == "move" and part.god):
        raise Invalid("import-order", number=version)
    named = {part.god, *(event.god for event in part.events)} - {None}
    at_table = isinstance(game.chance, ToldChance)
    nobody_acts = part.god is None and part.kind not in _NOBODYS and not at_table
    if set(game.rules.god_ids) != gods or not named <= gods or nobody_acts:
        raise Invalid("import-gods", number=version)
    try:
        events = tuple(event_from(event.model_dump(), game.rules) for event in part.events)
    except (LookupError, ValueError) as error:
        raise Invalid("import-entry", number=version, cause=repr(error)) from error
    details = part.model_dump(exclude={"events", "state"})
    return Entry(
        version, round=game.round, phase=game.phase, to_move=run.to_move(game),
        events=events, **details,
    )  # fmt: skip


def _check_showable(entry: Entry, game: State) -> None:
    """Whatever cannot be shown now could not be shown in the replay either."""
    try:
        view = View.of(game, None)
        view.to_dict()
        for flat in map(flattened, entry.events):
            sources = [flat.source] if flat.source or flat.kind == "old-world" else []
            for card in {*flat.cards, *sources}.difference(game.rules.cards):
                raise KeyError(card)
        for language in LANGUAGES:
            speaker = Speaker(language, view.state.rules)
            for event in entry.events:
                speaker.event(event)
            if view.prompt:
                speaker.prompt(view.prompt)
    except Exception as error:
        raise Invalid("import-entry", number=entry.version, cause=repr(error)) from error
