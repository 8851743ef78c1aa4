"""The position as its controls show it, with its mistakes. It may be impossible, from a file."""

from collections.abc import Iterable
from typing import Any, Final, Literal, NamedTuple, Self, get_args

from markupsafe import Markup
from pydantic import BaseModel

from citow.analysis.edits import Add, Count, Edit, Remove, Ruin, Seat, Set, phases_from
from citow.analysis.referee import Playthrough, play_through
from citow.content import Content
from citow.content.ids import GODS, KINDS, PHASES, REGIONS, TOKENS, GodId, RegionId, spelling
from citow.engine.chance import Chance
from citow.engine.constants import NOBODY, RUINATION_CARDS, Region
from citow.engine.rules import Rules
from citow.engine.set_up import FEWEST_GODS, table_rules
from citow.engine.state import State
from citow.engine.view import View
from citow.formats.mistakes import Mistake, Place, Problem
from citow.formats.names import fold, names_in
from citow.formats.positions.model import Position, Text, as_data
from citow.formats.positions.specials import possible_captives, possible_specials
from citow.learn.cards import CardFace
from citow.learn.rulebook import OPTION_VALUES
from citow.server.pages.board import render_board
from citow.text import Speaker
from citow.text.phrasebook import capitalised

Pane = Literal["board", "gods", "game", "result", "odds"]
PANES: tuple[Pane, ...] = get_args(Pane)

TRAITS: Final = ("target_of", "card", "controller", "shielded", "in_space", "used")


class Focus(BaseModel):
    pane: Pane = "board"
    region: RegionId = "empire"
    god: GodId = "khorne"
    typed_dice: bool = True
    card: Text = ""  # the one that is being tried

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def on(self, place: Place) -> Self:
        """The pane that has the controls for a place in the position."""
        key = place[0] if place else ""
        if key in REGIONS:
            return self.but(pane="board", region=key)
        if key in GODS:
            return self.but(pane="gods", god=key)
        if key == "gods":
            return self.but(pane="gods")
        return self.but(pane="result" if key in ("phases", "dice", "moves") else "game")


class Fault(NamedTuple):
    place: Place
    text: str

    @classmethod
    def of(cls, mistake: Mistake, speaker: Speaker, content: Content) -> Self:
        titles = {spelling(card): one.title for card, one in content.every_card.items()}

        def name(id_: str) -> str:
            if id_ in (*GODS, *REGIONS, *PHASES):
                return speaker.noun(id_, "the")
            return speaker.translated(titles[id_])

        sentences = (
            one.worded(speaker, name) if isinstance(one, Problem) else one
            for one in mistake.problems
        )
        return cls(mistake.place, " ".join(map(capitalised, sentences)))

    @classmethod
    def of_edit(cls, mistake: Mistake, edit: Edit, speaker: Speaker, content: Content) -> Self:
        """The box may run out in another region, but the reader is looking where he clicked."""
        place: Place = ("phases",)
        match edit:
            case Set() | Count() | Add() | Remove():
                place = edit.path
            case Seat():
                place = ("gods",)
            case Ruin():
                place = (edit.region, "ruined")
        return cls(place, cls.of(mistake, speaker, content).text)

    @property
    def in_full(self) -> str:
        """With the place as a file has it. Items of a list count from 1."""
        keys = (f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in self.place)
        return f"{''.join(keys)[1:]}: {self.text}" if self.place else self.text


class Choice(NamedTuple):
    value: object
    label: str


class Controls:
    """What the macros of `controls.html` read, of a position or of a real table."""

    panes, all_gods, regions, kinds, tokens, phases = PANES, GODS, REGIONS, KINDS, TOKENS, PHASES
    ruination_cards = range(1, RUINATION_CARDS + 1)
    options = OPTION_VALUES

    data: dict[str, Any]
    gods: list[GodId]
    rules: Rules
    speaker: Speaker
    focus: Focus
    fault: Fault | None
    start: State | None  # the table that `data` describes, unless it is impossible

    def at(self, *path: str) -> Any:
        """A value of the position, or None if it goes without saying."""
        value: Any = self.data
        for key in path:
            value = (value or {}).get(key)
        return value

    def is_faulty(self, *paths: list[str]) -> bool:
        """Whether the mistake lies at or within one of these places."""
        place = list(self.fault.place) if self.fault else []
        return any(place[: len(path)] == path for path in paths)

    def follower(self, god: str, kind: str) -> str:
        sheet = self.rules.sheets[GODS.index(god)]
        return self.speaker.translated(sheet.follower(KINDS[KINDS.index(kind)]).title)

    def places_corruption(self, god: str) -> bool:
        return self.rules.corrupts[GODS.index(god)]

    def face(self, typed: str) -> CardFace | None:
        """None for a card that this game does not have."""
        meant = names_in(self.rules.content).matches(typed, self.rules.cards)
        return CardFace(meant[0], self.rules, self.speaker) if meant else None

    def chaos_cards(self, god: str) -> list[Choice]:
        return self._by_title(card for card, one in self.rules.chaos.items() if one.god == god)

    def chaos_cards_by_god(self) -> dict[str, list[Choice]]:
        return {self.speaker.name(god): self.chaos_cards(god) for god in self.gods}

    def upgrades(self, god: str) -> list[Choice]:
        taken = self.at(god, "upgrades") or ()
        choices = self.rules.upgrade_choices[GODS.index(god)]
        return self._by_title(card for card in choices if spelling(card) not in taken)

    def old_world_cards(self, lasting: bool) -> list[Choice]:
        cards = self.rules.old_world.items()
        return self._by_title(card for card, one in cards if not (lasting and one.discard))

    def _by_title(self, cards: Iterable[str]) -> list[Choice]:
        choices = [Choice(spelling(card), self._titles(card)) for card in cards]
        return sorted(choices, key=lambda choice: fold(choice.label))

    def _titles(self, card: str) -> str:
        """The players' own cards are in English."""
        face = CardFace(card, self.rules, self.speaker)
        return f"{face.title} ({face.printed_title})" if face.printed_title else face.title

    def special_figures(self, key: str) -> list[Choice]:
        """What could be added to the `special` or the `captives` of the region in focus."""
        if self.start is None:
            return []
        found = self.possible(key, self.start, REGIONS.index(self.focus.region))
        return list(
            {(label := self.special_figure(one)): Choice(one, label) for one in found}.values()
        )

    def possible(self, key: str, state: State, region: Region) -> list[dict[str, Any]]:
        return [*(possible_specials if key == "special" else possible_captives)(state, region)]

    def special_figure(self, entry: dict[str, Any]) -> str:
        traits = [
            self.speaker.say(
                f"phrase.referee-trait.{trait}", value=self._holder(trait, entry[trait])
            )
            for trait in TRAITS
            if entry.get(trait)
        ]
        figure = self.speaker.say("referee.figure", god=entry["god"], figure=entry["figure"])
        return f"{figure} ({', '.join(traits)})" if traits else figure

    def _holder(self, trait: str, value: Any) -> Any:
        """A card that holds a figure, by its title where that can be told."""
        if trait not in ("target_of", "card"):
            return value
        if self.start and value in ("1", "2", "3"):
            value = self.start.spaces[REGIONS.index(self.focus.region)][int(value) - 1]
        return face.title if (face := self.face(value)) else value


class Form(Controls):
    def __init__(
        self,
        position: Position,
        content: Content,
        focus: Focus,
        language: str,
        refused: Fault | None = None,
    ) -> None:
        self.position, self.data = position, as_data(position)
        # A god with pieces but no seat keeps his controls, so that they can be taken off.
        tables = [self.data, *(self.data.get(region, {}) for region in REGIONS)]
        self.gods = [god for god in GODS if god in position.gods or any(god in t for t in tables)]
        seated = self.gods if len(self.gods) >= FEWEST_GODS else GODS
        self.rules = table_rules(seated, position.options.model_dump(), content)
        self.speaker = Speaker(language, self.rules)
        stays = focus.god in self.gods or not self.gods
        self.focus = focus if stays else focus.but(god=self.gods[0])
        self.playthrough: Playthrough | None = None
        self.position_fault: Fault | None = None
        try:
            self.playthrough = play_through(position, content, focus.typed_dice)
        except Mistake as mistake:
            self.position_fault = Fault.of(mistake, self.speaker, content)
        self.fault = refused or self.position_fault
        self.start = self.playthrough.start if self.playthrough else None

    def board(self) -> Markup:
        state = State(self.rules, Chance(""))
        if self.playthrough:
            state = (
                self.playthrough.state if self.focus.pane == "result" else self.playthrough.start
            )
        return render_board(View(state, NOBODY), self.speaker)

    def tried_card(self) -> CardFace | None:
        card = self.focus.card
        return CardFace(card, self.rules, self.speaker) if card in self.rules.cards else None

    def last_phases(self) -> list[Choice]:
        chosen = self.position.phases
        possible = phases_from(chosen[0], max(len(PHASES), len(chosen)))
        return [Choice(count, self.speaker.name(phase)) for count, phase in enumerate(possible, 1)]
