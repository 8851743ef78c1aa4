"""What the rules can ask of a card, an upgrade or a god's own rule. `hooks.py` says when."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from citow.content.grammar import Holder
from citow.content.sentences import Sentence
from citow.engine.constants import ALL_KINDS, CULTIST, God, Kind, Region
from citow.engine.figures import Figure, plain
from citow.engine.hooks import BY_NAME

if TYPE_CHECKING:
    from citow.engine.moves import Move
    from citow.engine.state import State
    from citow.engine.statements import Prompt
    from citow.engine.steps import Ask, Step

# What positions and the environment must know of an effect, and cannot tell from its hooks.
Trait = Literal[
    "shields",
    "marks",
    "controls",  # a figure, while the card lies in its region
    "enthrals",  # controls a figure for the round, with no card
    "captures",  # lays one figure on its card
    "collects-the-dead",
    "blocks-space",
    "adds-space",
    "is-stored",
    "offers-options",
]


class Shortfall:
    """What a god must still bring about in a region to earn a dial counter there."""

    def __init__(self, corruption: int = 0, magic: int = 0, domination: bool = False) -> None:
        self.corruption: Final = corruption
        self.magic: Final = magic
        self.domination: Final = domination


class Source(NamedTuple):
    """Where an effect is printed."""

    holder: Holder
    card: str  # empty for a god's own rule
    god: God  # NOBODY for an Old World card
    space: int  # the card space that a Chaos card lies in


class Effect:
    """One effect of one card. It is asked only about the hooks that it names.

    A Chaos card is asked only about its own region, and only while it is not cancelled. Upgrades
    and Old World cards are asked about every region.
    """

    def __init__(self, source: Source, index: int, hooks: Iterable[str]) -> None:
        self.card: Final = source.card
        self.god: Final = source.god
        self.space: Final = source.space
        self.is_upgrade: Final = source.holder == "upgrade"
        self.index: Final = index  # by which a saved step finds it among its card's
        self.hooks: Final = tuple([BY_NAME[name] for name in hooks])
        self.trait: Trait | None = None
        self.amount = 0
        self.kind: Kind = CULTIST  # the class of its own figures that it is chiefly about
        self.kinds: tuple[Kind, ...] = ALL_KINDS  # those that it picks from or bears on
        self.followers = 0  # a bit for each follower that it upgrades
        self.is_clause = False  # it follows another sentence, or is one of its options
        # Whether what it does hangs on more than the figures, tokens and cards of one region.
        self.looks_afar = False
        self.within: list[Effect] = []  # effects that only this one sets off

    def upgrade(self, kinds: Iterable[Kind]) -> None:
        if self.is_upgrade:
            for kind in kinds:
                self.followers |= plain(self.god, kind).follower

    def upgrades(self, figure: Figure) -> bool:
        """Whether this is an upgrade of that figure. It stays so under another's control (C5)."""
        return self.followers & figure.follower != 0

    def may_hold(self, figure: Figure) -> bool:
        """Whether it could have marked, controlled or captured that figure."""
        return figure.owner != self.god and figure.kind in self.kinds

    def shortfall(self, state: State, region: Region) -> Shortfall | None:
        """For a dial condition: what it asks for there. None if no summon or card can meet it."""
        return None

    # Questions: `steps.Ask` comes here for its wording, the legal answers and their result.

    def prompt(self, ask: Ask) -> Prompt:
        raise NotImplementedError

    def asking(self) -> Sentence | None:
        """The sentence that its prompts are made from, if it is composed."""
        return None

    def choices(self, state: State, ask: Ask) -> list[Move]:
        raise NotImplementedError

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        raise NotImplementedError

    # Things that happen. `work` is what the effects before this one have still to do (C0).

    def fire(self, state: State, moment: str, region: Region) -> None:
        """The region is NOWHERE at a moment that comes once for the whole board."""

    def on_summon(self, state: State, god: God, move: Move, cost: int, work: list[Step]) -> None:
        """The figure has arrived, as `move.piece.lifted()`."""

    def on_discount(self, state: State, figure: Figure, region: Region) -> None:
        """A figure has arrived for the price that this effect set."""

    def on_card(self, state: State, god: God, card: str, region: Region, work: list[Step]) -> None:
        """Another card has been played."""

    def on_kill(
        self, state: State, killer: God, figure: Figure, region: Region, work: list[Step]
    ) -> None:
        pass

    def on_corruption(self, state: State, god: God, region: Region) -> None:
        pass

    def on_cancel(self, state: State, region: Region) -> None:
        """This card has lost its text."""

    def on_leave(self, state: State, region: Region) -> None:
        """This card has left the board or the track."""

    # Numbers. `god` is NOBODY where a number is the region's own.

    def extra(self, state: State, god: God, region: Region) -> int:
        return 0

    def extra_for_figure(self, state: State, god: God, figure: Figure, region: Region) -> int:
        """`god` is whoever summons it, rolls for it or attacks it."""
        return 0

    def extra_for_card(self, state: State, god: God, card: str, region: Region) -> int:
        return 0

    def changed(self, state: State, god: God, region: Region, value: int) -> int:
        return value

    def stat(self, figure: Figure, stat: str, value: int) -> int:
        """The cost, attack, defence or weight of a figure that it upgrades."""
        return value

    # Yes or no.

    def applies(self, state: State, god: God, region: Region) -> bool:
        return False

    def applies_to_figure(self, state: State, figure: Figure, region: Region) -> bool:
        return False

    def applies_to_card(self, state: State, god: God, card: str, region: Region) -> bool:
        return False

    def cancels(self, god: God) -> bool:
        """Whether that god's other cards here lose their text."""
        return False

    def discounts(self, state: State, figure: Figure, origin: Region, region: Region) -> bool:
        """Whether summoning a figure that it upgrades costs `amount`."""
        return False
