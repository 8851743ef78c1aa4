"""The changes that one click makes to the referee's position, unless they would spoil it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, Field, JsonValue

from citow.analysis.referee import Playthrough, play_through
from citow.content import Content
from citow.content.ids import BASE_GODS, GODS, PHASES, REGIONS, GodId, PhaseId, RegionId
from citow.engine import run
from citow.engine.spaces import cards_in
from citow.formats.mistakes import Mistake, Problem, quoted
from citow.formats.names import names_in
from citow.formats.positions import read_position
from citow.formats.positions.answer import tables
from citow.formats.positions.model import MOST_PHASES, Die, Position, as_data
from citow.formats.positions.set_up import set_up

Data = dict[str, Any]
Path = Annotated[tuple[str, ...], Field(min_length=1, max_length=3, fail_fast=True)]
_SEEDS: Final = 1_000_000


def new_seed() -> int:
    return secrets.randbelow(_SEEDS)


def _no_playthrough() -> Playthrough:
    raise Mistake((), Problem("shape.not-a-position", given=quoted(None)))


@dataclass
class Draft:
    data: Data
    content: Content
    # Plays the position as it was before this edit. A real table's data is no position.
    play_through: Callable[[], Playthrough] = _no_playthrough

    def table(self, path: tuple[str, ...]) -> Data:
        """The table that holds the last key of `path`."""
        table = self.data
        for key in path[:-1]:
            table = table.setdefault(key, {})
            if not isinstance(table, dict):
                raise Mistake(path, Problem("shape.dict_type", given=quoted(table)))
        return table

    def items(self, path: tuple[str, ...]) -> list[Any]:
        items = self.table(path).setdefault(path[-1], [])
        if not isinstance(items, list):
            raise Mistake(path, Problem("shape.tuple_type", given=quoted(items)))
        return items

    def is_name_of(self, typed: object, card: str) -> bool:
        return bool(names_in(self.content).matches(str(typed), [card]))


class Set(BaseModel):
    """Null takes the key out."""

    do: Literal["set"]
    path: Path
    value: JsonValue

    def apply(self, draft: Draft) -> None:
        table = draft.table(self.path)
        table[self.path[-1]] = self.value
        if self.value is None:
            del table[self.path[-1]]


class Count(BaseModel):
    do: Literal["count"]
    path: Path
    value: Literal[-1, 1]

    def apply(self, draft: Draft) -> None:
        table, key = draft.table(self.path), self.path[-1]
        if isinstance(number := table.get(key, 0), int):
            table[key] = max(0, number + self.value)


class Add(BaseModel):
    do: Literal["add"]
    path: Path
    value: JsonValue

    def apply(self, draft: Draft) -> None:
        draft.items(self.path).append(self.value)
        table = draft.table(self.path)
        if self.path[-1] == "cards" and (filled := table.get("card_spaces")):
            taken = filled + [one.get("in_space") for one in table.get("special", ())]
            filled.append(next(space for space in range(1, len(taken) + 2) if space not in taken))


class Remove(BaseModel):
    """Takes an item out of a list, and with a card whatever depends on it."""

    do: Literal["remove"]
    path: Path
    value: Annotated[int, Field(ge=0)]

    def apply(self, draft: Draft) -> None:
        items, table, key = draft.items(self.path), draft.table(self.path), self.path[-1]
        if self.value >= len(items):
            return
        if key == "cards" and self.path[0] in REGIONS:
            _remove_card(draft, self.path[0], self.value)
            return
        gone = items.pop(self.value)
        if key == "upgrades" and self.path[0] in GODS:
            presences = [draft.data.get(region, {}).get(self.path[0], {}) for region in REGIONS]
            for one in (table, *presences):
                _drop(one, "used_upgrades", lambda used: draft.is_name_of(used, gone))
        if key == "old_world_track":
            _drop(table, "old_world_captives", lambda one: draft.is_name_of(one["card"], gone))
        if not items:
            del table[key]  # an empty deck would say more than was meant


def _drop(table: Data, key: str, goes: Callable[[Any], bool]) -> None:
    if key in table:
        table[key] = [one for one in table[key] if not goes(one)]


def _remove_card(draft: Draft, region: str, at: int) -> None:
    """The other cards stay in their spaces only if a figure is tied to one by its number."""
    table = draft.data[region]
    try:
        lying = dict(cards_in(draft.play_through().start, REGIONS.index(region)))
        spaces = table.get("card_spaces") or [space + 1 for space in lying]
    except Mistake:
        spaces = table.get("card_spaces") or list(range(1, len(table["cards"]) + 1))
    card, space = table["cards"].pop(at), spaces.pop(at) if at < len(spaces) else 0

    def is_gone(holder: str | None) -> bool:
        by_name = holder is not None and (holder == card or draft.is_name_of(holder, card))
        return holder == str(space) or (by_name and card not in table["cards"])

    _drop(table, "special", lambda one: is_gone(one.get("target_of")))
    _drop(table, "captives", lambda one: is_gone(one["card"]))
    if table.get("special") or table.get("captives"):
        table["card_spaces"] = spaces


class Seat(BaseModel):
    """A god that leaves takes his pieces and cards with him."""

    do: Literal["seat"]
    god: GodId
    value: bool

    def apply(self, draft: Draft) -> None:
        data = draft.data
        seated = {*data["gods"], self.god} if self.value else {*data["gods"]} - {self.god}
        data["gods"] = [god for god in GODS if god in seated]
        if self.value:
            return
        own = [name for name, card in draft.content.cards.items() if card.god == self.god]
        data.pop(self.god, None)
        _drop(data, "old_world_captives", self._concerns)
        for region in filter(data.get, REGIONS):
            table = data[region]
            for at, typed in reversed(list(enumerate(table.get("cards", ())))):
                if names_in(draft.content).matches(typed, own):
                    _remove_card(draft, region, at)
            table.pop(self.god, None)
            _drop(table, "special", self._concerns)
            _drop(table, "captives", self._concerns)

    def _concerns(self, piece: Data) -> bool:
        return self.god in (piece["god"], piece.get("controller"))


class Ruin(BaseModel):
    """Null: no ruin. 0: ruined in an earlier round. Else the ruination card yet to be scored."""

    do: Literal["ruin"]
    region: RegionId
    value: int | None

    def apply(self, draft: Draft) -> None:
        ruin = {"ruined": self.value is not None, "unscored_card": self.value or 0}
        draft.data[self.region] = draft.data.get(self.region, {}) | ruin


def phases_from(first: str, count: int) -> list[str]:
    return [PHASES[(PHASES.index(first) + step) % len(PHASES)] for step in range(count)]


class FirstPhase(BaseModel):
    """The last phase stays, unless it comes earlier in the round."""

    do: Literal["first-phase"]
    value: PhaseId

    def apply(self, draft: Draft) -> None:
        count = PHASES.index(draft.data["phases"][-1]) - PHASES.index(self.value) + 1
        draft.data["phases"] = phases_from(self.value, max(1, count))


class PhaseCount(BaseModel):
    do: Literal["phase-count"]
    value: Annotated[int, Field(ge=1, le=MOST_PHASES)]

    def apply(self, draft: Draft) -> None:
        draft.data["phases"] = phases_from(draft.data["phases"][0], self.value)


class TypeDie(BaseModel):
    """A click that comes when no die is wanted does nothing."""

    do: Literal["die"]
    value: Die

    def apply(self, draft: Draft) -> None:
        if (playthrough := draft.play_through()).wanted:
            draft.items(("dice",)).append(self.value)
            del draft.items(("moves",))[playthrough.answered :]


class Answer(BaseModel):
    """Takes the place of any moves that did not fit. Null only drops those."""

    do: Literal["answer"]
    value: str | None

    def apply(self, draft: Draft) -> None:
        playthrough, moves = draft.play_through(), draft.items(("moves",))
        del moves[playthrough.answered :]
        if move := run.find_move(playthrough.state, self.value):
            moves.append(move.text)


class Replay(BaseModel):
    do: Literal["replay"]

    def apply(self, draft: Draft) -> None:
        draft.data |= {"dice": [], "moves": [], "seed": new_seed()}


class GoOn(BaseModel):
    """The table after the last phase becomes the position, with the next phase to play."""

    do: Literal["go-on"]

    def apply(self, draft: Draft) -> None:
        playthrough, old = draft.play_through(), draft.data
        if not playthrough.is_over or playthrough.state.result:
            return
        new = tables(playthrough.state) | {
            key: old[key] for key in ("gods", "options") if key in old
        }
        # Decks that were never written down stay unknown.
        for god in playthrough.state.rules.god_ids:
            if "deck" not in old.get(god, {}):
                del new[god]["deck"]
        if "old_world_deck" not in old:
            del new["old_world_deck"]
        draft.data = new | {"phases": phases_from(old["phases"][-1], 2)[1:], "seed": new_seed()}


Edit = Annotated[
    Set
    | Count
    | Add
    | Remove
    | Seat
    | Ruin
    | FirstPhase
    | PhaseCount
    | TypeDie
    | Answer
    | Replay
    | GoOn,
    Field(discriminator="do"),
]


def new_position() -> Position:
    return Position(gods=BASE_GODS, phases=("battle", "corruption"), seed=new_seed())


def mistake_in(position: Position, content: Content) -> Mistake | None:
    try:
        set_up(position, content)
    except Mistake as mistake:
        return mistake
    return None


def edited(position: Position, edit: Edit, content: Content, typed_dice: bool) -> Position:
    """Raises a Mistake rather than make a possible position impossible.

    One that is impossible already, as a file may be, takes any edit, so that it can be mended.
    """
    draft = Draft(
        as_data(position), content, cache(partial(play_through, position, content, typed_dice))
    )
    edit.apply(draft)
    changed = read_position(as_data(read_position(draft.data, content)), content)
    if mistake_in(position, content):
        return changed
    set_up(changed, content)
    if isinstance(edit, TypeDie | Answer | Replay | GoOn) or not (changed.dice or changed.moves):
        return changed
    return _refitted(position, changed, content, typed_dice)


def _refitted(old: Position, new: Position, content: Content, typed_dice: bool) -> Position:
    """Dice and answers stay up to the first roll that changes, so none passes to another god."""
    before, after = play_through(old, content, typed_dice), play_through(new, content, typed_dice)
    kept = 0
    for at, roll in enumerate(before.rolls):
        if after.rolls[at : at + 1] != [roll]:
            new = new.model_copy(update={"dice": new.dice[:kept]})
            answered = play_through(new, content, typed_dice=True).answered
            return new.model_copy(update={"moves": new.moves[:answered]})
        kept += len(roll.faces)
    if before.wanted and (after.wanted is None or after.wanted.roll != before.wanted.roll):
        new = new.model_copy(update={"dice": new.dice[:kept]})
    return new if before.bad_move else new.model_copy(update={"moves": new.moves[: after.answered]})
