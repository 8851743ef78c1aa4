"""Moves and their text form. Each is built once and then shared."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Final

from citow.content.ids import GODS, REGIONS, TOKENS, spelling
from citow.engine.constants import NO_SPACE, NO_TOKEN, NOBODY, NOWHERE, God, Region, Token
from citow.engine.figures import Figure, distinct


@dataclass(frozen=True)
class Move:
    """An answer to a decision. Two moves with the same text are equal."""

    text: str
    verb: str = field(compare=False)
    god: God = field(default=NOBODY, compare=False)
    region: Region = field(default=NOWHERE, compare=False)
    origin: Region = field(default=NOWHERE, compare=False)
    token: Token = field(default=NO_TOKEN, compare=False)
    card: str = field(default="", compare=False)
    space: int = field(default=NO_SPACE, compare=False)
    figure: Figure | None = field(default=None, compare=False)
    option: int = field(default=-1, compare=False)  # of a card's alternatives, from 0
    number: int = field(default=0, compare=False)  # a die's face, or a count of hits
    fours: int = field(default=0, compare=False)  # how many of those hits were rolled as a 4
    is_shortcut: bool = field(default=False, compare=False)  # see `shortcuts.py`

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Move({self.text!r})"

    @property
    def piece(self) -> Figure:
        """The figure, for a move that is known to name one."""
        assert self.figure is not None
        return self.figure


PASS: Final = Move("pass", "pass")
DONE: Final = Move("done", "done")
AUTO: Final = Move("auto", "auto")


@cache
def roll(face: int) -> Move:
    return Move(f"roll {face}", "roll", number=face)


def own_name(figure: Figure, fellows: list[Figure]) -> str:
    """A god names its own figures without an owner, unless it controls two that need one."""
    if figure.god != figure.owner and any(
        other.noun == figure.noun and other.owner != figure.owner for other in fellows
    ):
        return figure.words
    return figure.noun


@cache
def summons(figure: Figure, name: str, origin: Region) -> tuple[Move, ...]:
    """By region: the move that summons this figure there."""
    source = "" if origin == NOWHERE else f" from {REGIONS[origin]}"
    return tuple(
        Move(
            f"summon {name} {place}{source}", "summon", figure=figure, origin=origin, region=region
        )
        for region, place in enumerate(REGIONS)
    )


@lru_cache(maxsize=4096)  # owners add cards, so these have no fixed number
def plays(card: str) -> tuple[Move, ...]:
    """By region: the move that plays this card there."""
    return tuple(
        Move(f"play {card} {place}", "play", card=card, region=region)
        for region, place in enumerate(REGIONS)
    )


@lru_cache(maxsize=4096)
def replace(card: str, region: Region, space: int) -> Move:
    text = f"replace {card} in space {space + 1}"
    return Move(text, "replace", card=card, region=region, space=space)


@cache
def kill(figure: Figure, region: Region) -> Move:
    return Move(f"kill {figure.words}", "kill", figure=figure, region=region)


@cache
def kill_token(token: Token, region: Region) -> Move:
    return Move(f"kill {TOKENS[token]}", "kill", token=token, region=region)


@cache
def remove(figure: Figure, name: str, region: Region) -> Move:
    return Move(f"remove {name}", "remove", figure=figure, region=region)


@lru_cache(maxsize=4096)
def about_card(verb: str, card: str) -> Move:
    """`discard`, `keep`, `reveal`, `take` or `upgrade`."""
    return Move(f"{verb} {spelling(card)}", verb, card=card)


_REGION_CHOICES: Final = [
    Move(f"choose {place}", "choose", region=region) for region, place in enumerate(REGIONS)
]


def choose_region(region: Region) -> Move:
    return _REGION_CHOICES[region]


def choose_regions(among: Iterable[Region]) -> list[Move]:
    return [_REGION_CHOICES[region] for region in among]


@cache
def choose_option(option: int) -> Move:
    return Move(f"choose option {option + 1}", "choose", option=option)


@cache
def choose_god(god: God) -> Move:
    return Move(f"choose {GODS[god]}", "choose", god=god)


@cache
def choose_token(token: Token, region: Region) -> Move:
    return Move(f"choose {TOKENS[token]} {REGIONS[region]}", "choose", token=token, region=region)


@cache
def choose_corruption(god: God, region: Region) -> Move:
    text = f"choose {GODS[god]} corruption {REGIONS[region]}"
    return Move(text, "choose", god=god, region=region)


@cache
def choose_figure(figure: Figure, region: Region) -> Move:
    return Move(f"choose {figure.words} {REGIONS[region]}", "choose", figure=figure, region=region)


def choose_figures(among: list[Figure], region: Region) -> list[Move]:
    return [choose_figure(one, region) for one in distinct(among)]
