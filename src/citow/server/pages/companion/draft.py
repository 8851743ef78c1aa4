"""A correction while it is being made, with the referee's controls.

It may be impossible for a while, as when a figure is put down before it is taken up elsewhere.
"""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any, Literal

from markupsafe import Markup
from pydantic import BaseModel

from citow.analysis.edits import Draft, Edit
from citow.content.ids import GODS, KINDS, REGIONS, GodId, RegionId, spelling
from citow.engine.chance import ToldChance
from citow.engine.constants import NOBODY, Region
from citow.engine.state import State
from citow.engine.view import View
from citow.formats.mistakes import Mistake
from citow.formats.parsing import validated
from citow.formats.positions.corrections import correct, public_tables
from citow.formats.positions.model import Correction, piece_of
from citow.formats.positions.specials import shielded_elsewhere
from citow.learn.cards import CardFace
from citow.server.pages.board import render_board
from citow.server.pages.referee.form import Choice, Controls, Fault, Focus
from citow.server.pages.rendering import speaker_of
from citow.server.pages.table.parts import pile

# What differs from the game's own table, as a correction says it.
Changes = dict[str, Any]


class Place(BaseModel):
    """Where a phone is in the editor."""

    ends_summoning: bool = False
    pane: Literal["summoned", "board", "gods", "game"] = "board"
    region: RegionId = "empire"
    god: GodId = "khorne"


class Editor(Controls):
    """It works on a sample of the spectators' view, so that no refusal can tell of a bot's hand."""

    def __init__(
        self, view: View, changes: Changes, edits: Iterable[Edit], place: Place, language: str
    ) -> None:
        self.place, self.rules = place, view.state.rules
        self.speaker = speaker_of(language, self.rules)
        self.gods = [GODS[god] for god in self.rules.gods]
        god = place.god if place.god in self.gods else self.gods[0]
        self.focus = Focus(region=place.region, god=god)

        self._apply(view, changes)
        draft = Draft(deepcopy(self.data), self.rules.content)
        for edit in edits:
            edit.apply(draft)
            validated(Correction, draft.data)
        self.edited = _differing(draft.data, self.data)
        if self.edited:
            self._apply(view, _merged(changes, self.edited))

    def _apply(self, view: View, changes: Changes) -> None:
        """The controls also show what follows from the changes, such as a smaller hand."""
        self.changes, self.start, self.fault = changes, _sample(view), None
        try:
            correct(self.start, changes)
        except Mistake as mistake:
            self.start, self.fault = None, Fault.of(mistake, self.speaker, self.rules.content)
        self.shown = self.start or _sample(view)
        self.data = _merged(public_tables(self.shown), changes)
        validated(Correction, self.data)

    def possible(self, key: str, state: State, region: Region) -> list[dict[str, Any]]:
        found = super().possible(key, state, region)
        if key == "special":
            found += [*shielded_elsewhere(state, region), *_summoned_free(state, region)]
        return found

    def taken_upgrades(self, god: GodId, *place: str) -> list[Choice]:
        """Those that could still be marked as used, on the god's sheet or in a region."""
        used = self.at(*place, god, "used_upgrades") or ()
        taken = self.shown.upgrades[GODS.index(god)]
        return self._by_title(card for card in taken if spelling(card) not in used)

    def track_captives(self) -> list[Choice]:
        """What could be added to `old_world_captives`."""
        entries = [
            {"god": god, "figure": kind, "card": card}
            for card in filter(None, self.shown.track)
            if any(effect.trait == "collects-the-dead" for effect in self.rules.effects(card))
            for god in self.gods
            for kind in KINDS
        ]
        return [Choice(entry, self.special_figure(entry)) for entry in entries]

    def board(self) -> Markup:
        return render_board(View(self.shown, NOBODY), self.speaker)

    def deck(self, god: GodId) -> list[CardFace]:
        faces = pile(self.rules.decks[GODS.index(god)], self.rules, self.speaker)
        return sorted((face for face, _ in faces), key=lambda face: (face.cost, face.spelling))


def with_placed(changes: Changes, state: State) -> Changes:
    """Corruption that came during the summoning was placed this round, which some rules count."""
    validated(Correction, changes)  # before anything recurses into it
    stored, changes = public_tables(state), deepcopy(changes)
    for region in REGIONS:
        for god in state.rules.god_ids:
            match changes.get(region):
                case dict() as table if isinstance(presence := table.get(god), dict):
                    was, amount = stored[region][god], presence.get("corruption")
                    if isinstance(amount, int) and amount > was["corruption"]:
                        presence.setdefault("placed", was["placed"] + amount - was["corruption"])
    return changes


def _summoned_free(state: State, region: Region) -> Iterator[dict[str, Any]]:
    """Entries for `special`: figures that may have had this round's free summons."""
    for figure in dict.fromkeys(one for one in state.figures[region] if one.is_plain):
        if any(effect.upgrades(figure) for effect in state.effects("discounts")):
            yield piece_of(figure) | {"used": True}


def _sample(view: View) -> State:
    state = view.sample(seed=0)
    state.chance, state.held = ToldChance(state.chance.key), view.state.held
    return state


def _merged(table: dict[str, Any], changes: Changes) -> dict[str, Any]:
    return table | {
        key: _merged(table[key], value)
        if isinstance(value, dict) and isinstance(table.get(key), dict)
        else value
        for key, value in changes.items()
    }


def _differing(table: dict[str, Any], stored: dict[str, Any]) -> Changes:
    """An edit takes a list out once it is empty."""
    changes: Changes = {}
    for key, was in stored.items():
        value = table.get(key, [] if isinstance(was, list) else was)
        if value != was:
            changes[key] = _differing(value, was) if isinstance(was, dict) else value
    return changes
