"""The hooks through which cards, upgrades and the gods' own rules act on the game."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, Literal

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.content.model import EffectSpec
from citow.engine.constants import NO_TOKEN, NOBODY, God, Region, Token
from citow.engine.figures import Figure

if TYPE_CHECKING:
    from citow.engine.moves import Move
    from citow.engine.state import State
    from citow.engine.steps import Ask

Holder = Literal["card", "upgrade", "old-world", "god"]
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
    "places-in-vacant",  # takes `where = "vacant"`
]


class Shortfall:
    """What a god must still bring about in a region to earn a dial counter there."""

    def __init__(self, corruption: int = 0, magic: int = 0, domination: bool = False) -> None:
        self.corruption: Final = corruption
        self.magic: Final = magic
        self.domination: Final = domination


def _token(name: str | None) -> Token:
    return NO_TOKEN if name is None else TOKENS.index(name)


class Effect:
    """One effect of one card, with the content's numbers. Subclasses override a hook or two.

    A Chaos card's hooks are called only for its own region, and only while it is not
    cancelled. Those of upgrades and Old World cards are called for every region.
    """

    name: ClassVar[str] = ""  # what content and saved games call it
    fits: ClassVar[tuple[Holder, ...]] = ()
    takes: ClassVar[tuple[str, ...]] = ()
    may_take: ClassVar[tuple[str, ...]] = ()
    trait: ClassVar[Trait | None] = None

    def __init__(self, spec: EffectSpec, card: str, god: God, index: int, space: int) -> None:
        self.spec: Final = spec
        self.card: Final = card  # empty for a god's own rule
        self.god: Final = god  # NOBODY for an Old World card
        self.index: Final = index  # among its card's effects
        self.space: Final = space  # the card space that a Chaos card lies in

        self.amount: Final = spec.amount or 0
        self.bonus: Final = spec.bonus or 0
        self.limit: Final = spec.limit or 0
        self.threshold: Final = spec.threshold or 0
        self.optional: Final = bool(spec.optional)
        self.where: Final = spec.where or "anywhere"
        self.spared: Final = NOBODY if spec.god is None else GODS.index(spec.god)
        self.names_figure: Final = spec.figure is not None
        self.kind: Final = KINDS.index(spec.figure or "cultist")
        self.kinds: Final = tuple(KINDS.index(kind) for kind in spec.figures or ())
        self.token: Final = _token(spec.token)
        self.near: Final = _token(spec.near)
        self.into: Final = _token(spec.into)
        self.tokens: Final = tuple(sorted({_token(token) for token in spec.tokens or ()}))
        self.regions: Final = tuple(sorted({REGIONS.index(name) for name in spec.regions or ()}))

    def upgrades(self, figure: Figure) -> bool:
        """Whether this is an upgrade of that figure. It stays so under another's control (C5)."""
        return figure.owner == self.god and figure.kind == self.kind

    def shortfall(self, state: State, region: Region) -> Shortfall | None:
        """For a dial condition: what it asks for there. None if no summon or card can meet it."""
        return None

    # Questions: `steps.Ask` comes here for the legal answers and their result.

    def choices(self, state: State, ask: Ask) -> list[Move]:
        raise NotImplementedError

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        raise NotImplementedError

    # Moments, in the order of a round. Effects due at one moment resolve one after another,
    # each with all its questions (C0). Those marked "once" get NOWHERE for a region.

    def on_reveal(self, state: State, region: Region) -> None:
        """Once: an Old World card's immediate effect."""

    def before_summoning(self, state: State, region: Region) -> None:
        """Once, for cards that a god has set aside."""

    def on_play(self, state: State, region: Region) -> None:
        pass

    def after_summoning(self, state: State, region: Region) -> None:
        """Once."""

    def before_battle_phase(self, state: State, region: Region) -> None:
        """Once."""

    def after_early_dice(self, state: State, region: Region) -> None:
        pass

    def after_battle(self, state: State, region: Region) -> None:
        pass

    def after_first_battle(self, state: State, region: Region) -> None:
        """The region has had its turn in the battle phase."""

    def after_battle_phase(self, state: State, region: Region) -> None:
        pass

    def before_domination(self, state: State, region: Region) -> None:
        pass

    def after_domination(self, state: State, region: Region) -> None:
        """Somebody has dominated the region."""

    def before_ruin_check(self, state: State, region: Region) -> None:
        pass

    def on_ruin(self, state: State, region: Region) -> None:
        pass

    def on_clean_up(self, state: State, region: Region) -> None:
        pass

    def before_heroes(self, state: State, region: Region) -> None:
        """Once."""

    def at_round_end(self, state: State, region: Region) -> None:
        """Once: an Old World card on the track resolves (E3)."""

    def after_ruin_scoring(self, state: State, region: Region) -> None:
        pass

    # Things that happen.

    def on_summon(self, state: State, god: God, move: Move, cost: int) -> None:
        """The figure has arrived, as `move.piece.lifted()`."""

    def on_discount(self, state: State, figure: Figure, region: Region) -> None:
        """A figure has arrived for the price that this effect set."""

    def on_kill(self, state: State, killer: God, figure: Figure, region: Region) -> None:
        pass

    def on_corruption(self, state: State, god: God, region: Region) -> None:
        pass

    def on_cancel(self, state: State, region: Region) -> None:
        """This card has lost its text."""

    def on_leave(self, state: State, region: Region) -> None:
        """This card has left the board or the track."""

    # Amounts to add to a number.

    def extra_power(self, state: State, god: God) -> int:
        return 0

    def extra_cards(self, state: State, god: God) -> int:
        return 0

    def extra_spaces(self, state: State, god: God, region: Region) -> int:
        return 0

    def extra_summon_cost(self, state: State, god: God, region: Region) -> int:
        return 0

    def extra_card_cost(self, state: State, god: God, card: str, region: Region) -> int:
        return 0

    def own_discount(self, state: State, region: Region) -> int:
        """What this card takes off its own cost."""
        return 0

    def extra_early_dice(self, state: State, god: God, region: Region) -> int:
        return 0

    def extra_dice(self, state: State, god: God, region: Region) -> int:
        return 0

    def extra_defence(self, state: State, attacker: God, figure: Figure, region: Region) -> int:
        return 0

    def extra_domination(self, state: State, god: God, region: Region) -> int:
        return 0

    def extra_resistance(self, state: State, region: Region) -> int:
        return 0

    def extra_symbols(self, state: State, region: Region) -> int:
        return 0

    # Numbers to replace: each is given the value so far.

    def stat(self, figure: Figure, stat: str, value: int) -> int:
        """The cost, attack, defence or domination of a figure that it upgrades."""
        return value

    def weight(self, state: State, figure: Figure, value: int) -> int:
        """What a figure adds to domination in this region."""
        return value

    def dice_allowed(self, state: State, region: Region, value: int) -> int:
        """How many dice a god may roll in a whole battle."""
        return value

    def corruption_due(self, state: State, god: God, region: Region, value: int) -> int:
        """How many tokens a god places in the corruption step."""
        return value

    # Yes or no.

    def cancels(self, card: str, god: God) -> bool:
        return False

    def discounts(self, state: State, figure: Figure, origin: Region, region: Region) -> bool:
        """Whether summoning a figure that it upgrades costs `cost`, or without one nothing."""
        return False

    def may_replace_card(self, state: State, god: God) -> bool:
        return False

    def strikes_first(self, figure: Figure) -> bool:
        """Whether a figure that it upgrades rolls with the early dice."""
        return False

    def ignores_fours(self, figure: Figure) -> bool:
        return False

    def guards(self, state: State, figure: Figure, region: Region) -> bool:
        """Whether another figure must be killed before this one."""
        return False

    def takes_the_dead(self) -> bool:
        return False

    def bans_leaving(self, figure: Figure) -> bool:
        return False

    def bans_arriving(self, state: State, figure: Figure, region: Region) -> bool:
        return False

    def bans_battle(self, state: State, region: Region) -> bool:
        return False

    def bans_hits(self, figure: Figure) -> bool:
        return False

    def bans_weight(self, figure: Figure) -> bool:
        return False

    def bans_corruption(self) -> bool:
        return False


HOOKS: Final = tuple(
    name
    for name, member in vars(Effect).items()
    if callable(member)
    and not name.startswith("_")
    and name not in ("upgrades", "shortfall", "choices", "answer")
)
