"""What happened. The log, the animation, undo and secrecy all follow from these.

An event is built from the engine's numbers and holds ids. Its `kind` is stored, so it never
changes. These are no dataclasses because, compiled, those take ten times as long to build.
"""

from typing import ClassVar, Final, Literal, cast

from citow.engine.constants import (
    GOD_IDS,
    NO_TOKEN,
    NOBODY,
    NOWHERE,
    REGION_IDS,
    TOKEN_IDS,
    God,
    Region,
    Token,
)

Timing = Literal["early", "regular", "card"]  # a card's die "hits" if it is high enough
Quantity = Literal[
    "dice", "early-dice", "defence", "domination", "resistance", "corruption",
    "cost", "power", "draw", "pay",
]  # fmt: skip
ScoreReason = Literal["domination", "ruiner", "ruin-first", "ruin-second", "dial", "card"]
# Kinds that belong in the log, but not in an animation or a review.
BOOKKEEPING: Final = {"draw", "drew", "reshuffle", "power", "clean-up", "modifier", "game-over"}


class Event:
    kind: ClassVar[str] = ""

    def __init__(self, god: God = NOBODY, region: Region = NOWHERE, source: str = "") -> None:
        self.god: Final = GOD_IDS[god]
        self.region: Final = REGION_IDS[region]
        self.source: Final = source or None  # the card or upgrade that caused it

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self.kind, *cast(dict[str, object], self.__getstate__()).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__getstate__()})"

    def visible_to(self, god: str | None) -> bool:
        """Whether a god, or with None a spectator, may see this."""
        return True

    def reveals_to(self, god: str) -> bool:
        """Whether `god` learnt something here that taking a move back would not unlearn."""
        return False


class AmountEvent(Event):
    def __init__(self, god: God, amount: int, region: Region = NOWHERE, source: str = "") -> None:
        super().__init__(god, region, source)
        self.amount: Final = amount


class CardEvent(Event):
    def __init__(
        self, card: str, god: God = NOBODY, region: Region = NOWHERE, source: str = ""
    ) -> None:
        super().__init__(god, region, source)
        self.card: Final = card


class FigureEvent(Event):
    def __init__(self, figure: str, region: Region, source: str = "", god: God = NOBODY) -> None:
        super().__init__(god, region, source)
        self.figure: Final = figure  # as moves name it: "nurgle controlled cultist"


class TokenEvent(Event):
    def __init__(self, token: Token, amount: int, region: Region, source: str) -> None:
        super().__init__(NOBODY, region, source)
        self.token: Final = TOKEN_IDS[token]
        self.amount: Final = amount


# The round


class RoundBegan(Event):
    kind = "round"

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number: Final = number


class PhaseBegan(Event):
    kind = "phase"

    def __init__(self, phase: str) -> None:
        super().__init__()
        self.phase: Final = phase


class OldWorldRevealed(Event):
    """The card is `source`, and `god` makes its choices."""

    kind = "old-world"

    def reveals_to(self, god: str) -> bool:
        return True


class OldWorldLeft(CardEvent):
    kind = "old-world-leaves"


class GameEnded(Event):
    kind = "game-over"

    def __init__(self, reason: str) -> None:
        super().__init__()
        self.reason: Final = reason


# Hands and power


class Drew(AmountEvent):
    kind = "draw"

    def reveals_to(self, god: str) -> bool:
        return True


class SawDrawnCards(Event):
    kind = "drew"

    def __init__(self, god: God, cards: tuple[str, ...]) -> None:
        super().__init__(god)
        self.cards: Final = cards

    def visible_to(self, god: str | None) -> bool:
        return god == self.god


class Reshuffled(Event):
    kind = "reshuffle"


class Discarded(CardEvent):
    kind = "discard"

    def reveals_to(self, god: str) -> bool:
        return god != self.god


class Recovered(CardEvent):
    """From the discard pile."""

    kind = "recover"


class PowerRestored(AmountEvent):
    kind = "power"


class PowerChanged(AmountEvent):
    kind = "power-change"


# Turns


class Summoned(FigureEvent):
    kind = "summon"

    def __init__(
        self, god: God, figure: str, region: Region, origin: Region, cost: int, source: str
    ) -> None:
        super().__init__(figure, region, source, god)
        self.origin: Final = REGION_IDS[origin]
        self.cost: Final = cost


class Played(CardEvent):
    kind = "play"

    def __init__(self, god: God, card: str, region: Region, cost: int) -> None:
        super().__init__(card, god, region)
        self.cost: Final = cost

    def reveals_to(self, god: str) -> bool:
        return god != self.god


class Passed(Event):
    kind = "pass"


# Cards on the board


class Cancelled(CardEvent):
    kind = "cancel"


class Replaced(CardEvent):
    """Discarded to make room for another."""

    kind = "replace"


class Kept(Event):
    """`source` stays for the next round."""

    kind = "keep"


class SetAside(Event):
    """`source` now lies by its god's sheet."""

    kind = "store"


class CleanedUp(Event):
    kind = "clean-up"

    def __init__(self, cards: tuple[str, ...]) -> None:
        super().__init__()
        self.cards: Final = cards


class Modified(AmountEvent):
    """A card changes a number, by a signed amount."""

    kind = "modifier"

    def __init__(
        self, god: God, quantity: Quantity, amount: int, region: Region, source: str
    ) -> None:
        super().__init__(god, amount, region, source)
        self.quantity: Final = quantity


class Banned(Event):
    kind = "ban"

    def __init__(
        self, god: God, banned: Literal["battle", "corruption", "hits"], region: Region, source: str
    ) -> None:
        super().__init__(god, region, source)
        self.banned: Final = banned


# Figures


class FigureMoved(FigureEvent):
    kind = "move-figure"

    def __init__(self, figure: str, origin: Region, region: Region, source: str) -> None:
        super().__init__(figure, region, source)
        self.origin: Final = REGION_IDS[origin]


class FigurePlaced(FigureEvent):
    kind = "place-figure"


class FigureRemoved(FigureEvent):
    kind = "remove-figure"

    def __init__(self, figure: str, region: Region, source: str, token: Token = NO_TOKEN) -> None:
        super().__init__(figure, region, source)
        self.token: Final = TOKEN_IDS[token]  # a Hero, if one struck


class Shielded(FigureEvent):
    kind = "shield"


class Marked(FigureEvent):
    kind = "mark"


class Controlled(FigureEvent):
    kind = "control"


class Swayed(FigureEvent):
    """It counts for `god` in this domination."""

    kind = "sway"


class Freed(FigureEvent):
    kind = "free"


class SpaceBlocked(FigureEvent):
    kind = "block"


class Captured(FigureEvent):
    """It now lies on `source`."""

    kind = "capture"


class Released(FigureEvent):
    """To the region, or with none to reserve."""

    kind = "release"


# Tokens


class TokensPlaced(TokenEvent):
    kind = "place-token"


class TokensRemoved(TokenEvent):
    kind = "remove-token"


class TokenMoved(Event):
    kind = "move-token"

    def __init__(self, token: Token, origin: Region, region: Region, source: str) -> None:
        super().__init__(NOBODY, region, source)
        self.token: Final = TOKEN_IDS[token]
        self.origin: Final = REGION_IDS[origin]


class CorruptionPlaced(AmountEvent):
    kind = "corruption"


class CorruptionRemoved(AmountEvent):
    kind = "remove-corruption"


# Battle


class ExtraBattleBegan(Event):
    kind = "extra-battle"


class Rolled(Event):
    """An Old World card's dice are no god's."""

    kind = "roll"

    def __init__(
        self,
        god: God,
        faces: tuple[int, ...],
        hits: int,
        timing: Timing,
        region: Region,
        source: str,
    ) -> None:
        super().__init__(god, region, source)
        self.faces: Final = faces
        self.hits: Final = hits
        self.timing: Final = timing

    def reveals_to(self, god: str) -> bool:
        return True


class PartingHitsDealt(AmountEvent):
    kind = "parting-hits"


class Killed(FigureEvent):
    kind = "kill"

    def __init__(self, god: God, figure: str, hits: int, region: Region, source: str) -> None:
        super().__init__(figure, region, source, god)
        self.hits: Final = hits


class PeasantKilled(Event):
    kind = "kill-peasant"


# Domination, ruin and dials


class Dominated(Event):
    kind = "dominate"

    def __init__(
        self,
        god: God,
        region: Region,
        total: int,
        resistance: int,
        from_figures: int,
        from_cards: int,
    ) -> None:
        super().__init__(god, region)
        self.total: Final = total
        self.resistance: Final = resistance
        self.from_figures: Final = from_figures
        self.from_cards: Final = from_cards


class NobodyDominated(Event):
    kind = "no-domination"

    def __init__(
        self, region: Region, total: int, resistance: int, reason: Literal["tie", "short"]
    ) -> None:
        super().__init__(NOBODY, region)
        self.total: Final = total  # the best
        self.resistance: Final = resistance
        self.reason: Final = reason


class Scored(AmountEvent):
    kind = "score"

    def __init__(
        self, god: God, amount: int, reason: ScoreReason, region: Region, source: str
    ) -> None:
        super().__init__(god, amount, region, source)
        self.reason: Final = reason


class Ruined(Event):
    kind = "ruin"

    def __init__(self, region: Region, number: int) -> None:
        super().__init__(NOBODY, region)
        self.number: Final = number  # of the ruination card


class RuinScored(Event):
    kind = "ruin-scored"

    def __init__(self, region: Region, shares: tuple[int, ...]) -> None:
        super().__init__(NOBODY, region)
        self.shares: Final = shares  # by god, the corruption that counts


class CountersEarned(AmountEvent):
    kind = "counter"


class DialTurned(Event):
    kind = "dial"

    def __init__(self, god: God, step: int, threat: int, reward: str) -> None:
        super().__init__(god)
        self.step: Final = step
        self.threat: Final = threat
        self.reward: Final = reward


class Upgraded(CardEvent):
    kind = "upgrade"


# At a real table


class HitsCounted(AmountEvent):
    """The table gave the hits of a roll, and not its faces."""

    kind = "hits"


class LeftToTheTable(CardEvent):
    """The card is played by hand: its effect is for people to carry out."""

    kind = "by-hand"


class Skipped(Event):
    kind = "skip"

    def __init__(self, what: Literal["question", "summoning"], god: God = NOBODY) -> None:
        super().__init__(god)
        self.what: Final = what


class Corrected(Event):
    """One number or list, which is now `amount` or `cards`. `what` is its key in a position."""

    kind = "correction"

    def __init__(
        self,
        what: str,
        god: God,
        region: Region,
        amount: int,
        before: tuple[int, ...],
        cards: tuple[str, ...],
    ) -> None:
        super().__init__(god, region)
        self.what: Final = what
        self.amount: Final = amount
        self.before: Final = before  # the number that it was, if it is a number
        self.cards: Final = cards
