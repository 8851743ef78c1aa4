"""One item being edited: its form, how it would look, and what to warn of."""

from collections.abc import Iterator

from citow.content import Content, builtin
from citow.content.grammar import Draft
from citow.content.named import effects_of
from citow.formats.content.effects import check_effects
from citow.formats.content.report import warnings
from citow.formats.mistakes import Mistake, Problem
from citow.formats.names import names_in
from citow.formats.parsing import validated
from citow.server.pages.workshop.box import Box
from citow.server.pages.workshop.items import MOST_EFFECTS, CardItem, Item, plain
from citow.server.pages.workshop.parts import Part, table_in


class Editor:
    def __init__(self, box: Box, item: Item, draft: Draft) -> None:
        self.box, self.item, self.draft = box, item, draft
        self.form = item.form(draft, box.speaker)
        self.preview, self.shown = box, box.items.get(item.id)
        self.mistake: Mistake | None = None
        try:
            self._make_preview()
        except Mistake as mistake:
            self.mistake = mistake

    def _make_preview(self) -> None:
        if isinstance(self.item, CardItem) and len(self.form.rows) > MOST_EFFECTS:
            raise Mistake((), Problem("workshop.too-many-effects", limit=MOST_EFFECTS))
        data = plain(self.box.content)
        id_ = self.item.save(self.form, data)
        self.preview = Box(validated(Content, data), self.box.speaker.language)
        self.shown = self.preview.items[id_]
        if isinstance(self.shown, CardItem) and self.shown.card:
            check_effects(self.shown.card, names_in(builtin()), self.shown.place)

    def is_opened(self, key: str, language: str) -> bool:
        return language in table_in(self.draft.get(key))

    def typed(self, key: str, language: str) -> str:
        """As it stands in the field, spaces and all."""
        text = table_in(self.draft.get(key)).get(language)
        return text if isinstance(text, str) else ""

    def trail(self, part: Part) -> list[str]:
        """The labels that lead to a part, from the outside in."""
        speaker, group = self.box.speaker, part.group
        if group.within:
            return [*self.trail(group.within), part.label(speaker)]
        if group in self.form.rows:
            number = int(group.path[-1]) + (self.item.kind != "dial")
            row = speaker.say(f"workshop.row.{self.item.kind}", number=number)
            return [row, part.label(speaker)]
        return [
            *([speaker.name(str(group.path[0]))] if group.path[1:] else []),
            part.label(speaker),
        ]

    @property
    def others(self) -> list[CardItem]:
        """The cards whose effects would fit this one."""
        holder = self.item.holder if isinstance(self.item, CardItem) else None
        cards = [one for one in self.box.items.values() if isinstance(one, CardItem)]
        return [one for one in cards if one.holder == holder and one.effects]


def cautions(box: Box, item: Item, saved: Item) -> Iterator[str]:
    """The keys of the warnings about a card, beside the built-in one and as it was last `saved`."""
    if not (isinstance(item, CardItem) and isinstance(saved, CardItem) and item.card):
        return
    card, before = item.card, saved.card
    olds = [builtin().every_card.get(item.id), *([before] if before else [])]
    keys = [one.key for old in olds for one in warnings(box.speaker, card, old)]
    yield from dict.fromkeys(key.removeprefix("content.") for key in keys)
    if before and card.text and card.text == before.text and effects_of(card) != effects_of(before):
        yield "effect-alone"
