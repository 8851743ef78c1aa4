"""The position as its controls show it. It may be an impossible one, from a file."""

from collections.abc import Iterable
from typing import Any, Final, NamedTuple

from markupsafe import Markup

from citow.content import Content
from citow.content.ids import GODS, KINDS, PHASES, REGIONS, TOKENS
from citow.engine.chance import Chance
from citow.engine.names import NOBODY, RUINATION_CARDS
from citow.engine.state import State
from citow.engine.view import View
from citow.game import FEWEST_GODS, table_rules
from citow.positions.edits import phases_from
from citow.positions.hearing import Hearing, hear
from citow.positions.model import Position
from citow.positions.oddities import possible_captives, possible_specials
from citow.positions.writing import as_data
from citow.reading.mistakes import Mistake
from citow.reading.names import fold, names_in
from citow.reference.options import OPTION_VALUES
from citow.text import Speaker
from citow.web.board import render_board
from citow.web.pages.faces import Face
from citow.web.pages.referee.faults import Fault
from citow.web.pages.referee.focus import PANES, Focus

TRAITS: Final = ("target_of", "card", "controller", "shielded", "in_space", "used")


class Choice(NamedTuple):
    value: object
    label: str


class Desk:
    panes, all_gods, regions, kinds, tokens, phases = PANES, GODS, REGIONS, KINDS, TOKENS, PHASES
    ruination_cards = range(1, RUINATION_CARDS + 1)
    options = OPTION_VALUES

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
        self.hearing: Hearing | None = None
        self.standing_fault: Fault | None = None
        try:
            self.hearing = hear(position, content, focus.typed_dice)
        except Mistake as mistake:
            self.standing_fault = Fault.of(mistake, self.speaker, content)
        self.fault = refused or self.standing_fault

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

    def board(self) -> Markup:
        state = State(self.rules, Chance(""))
        if self.hearing:
            state = self.hearing.state if self.focus.pane == "result" else self.hearing.start
        return render_board(View(state, NOBODY), self.speaker)

    def follower(self, god: str, kind: str) -> str:
        sheet = self.rules.sheets[GODS.index(god)]
        return self.speaker.translated(sheet.follower(KINDS[KINDS.index(kind)]).title)

    def places_corruption(self, god: str) -> bool:
        return self.rules.corrupts[GODS.index(god)]

    def face(self, typed: str) -> Face | None:
        """None for a card that this game does not have."""
        meant = names_in(self.rules.content).matches(typed, self.rules.cards)
        return Face(meant[0], self.rules, self.speaker) if meant else None

    def chaos_cards(self, god: str) -> list[Choice]:
        return self._by_title(card for card, one in self.rules.chaos.items() if one.god == god)

    def chaos_cards_by_god(self) -> dict[str, list[Choice]]:
        return {self.speaker.name(god): self.chaos_cards(god) for god in self.gods}

    def upgrades(self, god: str) -> list[Choice]:
        taken = self.at(god, "upgrades") or ()
        choices = self.rules.upgrade_choices[GODS.index(god)]
        return self._by_title(card for card in choices if card not in taken)

    def old_world_cards(self, lasting: bool) -> list[Choice]:
        cards = self.rules.old_world.items()
        return self._by_title(card for card, one in cards if not (lasting and one.discard))

    def _by_title(self, cards: Iterable[str]) -> list[Choice]:
        choices = [Choice(card, self._titles(card)) for card in cards]
        return sorted(choices, key=lambda choice: fold(choice.label))

    def _titles(self, card: str) -> str:
        """The players' own cards are in English."""
        face = Face(card, self.rules, self.speaker)
        return f"{face.title} ({face.printed_title})" if face.printed_title else face.title

    def oddities(self, key: str) -> list[Choice]:
        """What could be added to the `special` or the `captives` of the region in focus."""
        if self.hearing is None:
            return []
        possible = possible_specials if key == "special" else possible_captives
        found = possible(self.hearing.start, REGIONS.index(self.focus.region))
        return list({(label := self.oddity(one)): Choice(one, label) for one in found}.values())

    def oddity(self, entry: dict[str, Any]) -> str:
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
        if self.hearing and value in ("1", "2", "3"):
            value = self.hearing.start.spaces[REGIONS.index(self.focus.region)][int(value) - 1]
        return face.title if (face := self.face(value)) else value

    def last_phases(self) -> list[Choice]:
        chosen = self.position.phases
        possible = phases_from(chosen[0], max(len(PHASES), len(chosen)))
        return [Choice(count, self.speaker.name(phase)) for count, phase in enumerate(possible, 1)]
