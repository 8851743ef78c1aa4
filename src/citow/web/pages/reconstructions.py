"""How much of a chosen set-up rests on our reconstructions and rulings."""

from collections.abc import Sequence
from typing import NamedTuple

from citow.content import Content
from citow.content.model import is_reconstructed
from citow.game import Game, view_of
from citow.text import Speaker


class Tally(NamedTuple):
    titles: int
    reconstructed: int
    ruled: int
    dials: list[str]


def count_reconstructions(
    content: Content, gods: Sequence[str], speaker: Speaker, cards: str, old_world: str
) -> Tally:
    # A trial game knows best which cards these choices put in play.
    trial = Game.new(gods, content=content, cards=cards, old_world=old_world)
    rules = view_of(trial, None).state.rules
    voice = Speaker(speaker.language, rules)
    return Tally(
        titles=len(rules.cards),
        reconstructed=sum(is_reconstructed(card.grade) for card in rules.cards.values()),
        ruled=sum(bool(voice.rulings(card)) for card in rules.cards),
        dials=[
            god
            for god, sheet in content.gods.items()
            if god in gods and is_reconstructed(sheet.dial_grade)
        ],
    )
