"""A forecast's findings in words, the same on the map and in a region's sheet."""

from babel.numbers import format_decimal

from citow.engine.names import RUIN_AT
from citow.outlook import Domination, RegionOutlook
from citow.text import Speaker


def verdict(contest: Domination, speaker: Speaker) -> str:
    return speaker.say(
        f"outlook.domination.{contest.verdict}",
        god=contest.god,
        leaders=contest.leaders,
        best=contest.best,
        resistance=contest.resistance.total,
    )


def ruin(ahead: RegionOutlook, speaker: Speaker) -> str:
    total, card = ahead.toward_ruin or 0, ahead.ruination_card
    fate = "falls" if card else "spared" if total >= RUIN_AT else "stands"
    return speaker.say(f"outlook.corruption.{fate}", total=total, limit=RUIN_AT, card=card)


def mean(amount: float, speaker: Speaker) -> str:
    return format_decimal(amount, "0.#", speaker.language)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")
