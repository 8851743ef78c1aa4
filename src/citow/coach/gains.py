"""Reasons from the round's forecast: how it differs with a move and without."""

from collections.abc import Iterator
from typing import Final

from citow.coach.reason import Reason, reason
from citow.content.ids import GODS, REGIONS
from citow.engine.names import RUIN_AT
from citow.outlook import Outlook, RegionOutlook, by_god, kill_chances

COUNTER_WEIGHT: Final = 4.0
# A rival's loss is shared with the other rivals, so it counts for less than one's own gain.
RIVAL_SHARE: Final = 0.7
# A smaller change in a battle's chances is within the margin of their reckoning.
NOTABLE_CHANCE: Final = 0.1


def gains(god: str, before: Outlook, after: Outlook) -> Iterator[Reason]:
    for region in REGIONS:
        was, will = before.regions[region], after.regions[region]
        yield from _points(god, was, will)
        yield from _counters(god, was, will)
        yield from _headway(god, was, will)
    if after.dial_steps[god] > max(1, before.dial_steps[god]):
        yield reason("dial-lead", COUNTER_WEIGHT - 0.1, count=after.dial_steps[god])


def chances(god: str, before: Outlook, after: Outlook) -> Iterator[Reason]:
    for region in REGIONS:
        yield from _chances(god, region, kill_chances(before, region), kill_chances(after, region))


def _dominator(region: RegionOutlook) -> str | None:
    return region.domination and region.domination.god


def _points(god: str, was: RegionOutlook, will: RegionOutlook) -> Iterator[Reason]:
    region, had, has = will.region, by_god(was.vp), by_god(will.vp)
    gained = has.get(god, 0) - had.get(god, 0)
    if will.ruination_card and not was.ruination_card and has.get(god):
        yield reason("ruin", has[god], region=region, amount=has[god])
    elif _dominator(will) == god != _dominator(was):
        pay = by_god(gain for gain in will.vp if gain.reason == "domination").get(god, 0)
        yield reason("dominate", pay, region=region, amount=pay)
    elif gained > 0:
        yield reason("points", gained, region=region, amount=gained)
    elif gained < 0:
        yield reason("points-lost", gained, region=region, amount=-gained)

    for rival, amount in had.items():
        lost = amount - has.get(rival, 0)
        if rival != god and lost > 0:
            key = "undominate" if _dominator(was) == rival != _dominator(will) else "deny-points"
            yield reason(key, RIVAL_SHARE * lost, god=rival, region=region, amount=lost)


def _counters(god: str, was: RegionOutlook, will: RegionOutlook) -> Iterator[Reason]:
    had, has = by_god(was.counters), by_god(will.counters)
    for one in GODS:
        change = has.get(one, 0) - had.get(one, 0)
        if one == god and change:
            key = "counter" if change > 0 else "counter-lost"
            yield reason(key, COUNTER_WEIGHT * change, region=will.region, count=abs(change))
        elif change < 0:
            yield reason("deny-counter", RIVAL_SHARE * COUNTER_WEIGHT, god=one, region=will.region)


def _headway(god: str, was: RegionOutlook, will: RegionOutlook) -> Iterator[Reason]:
    """What wins nothing yet, but comes closer."""
    region = will.region
    if was.domination and will.domination:
        had, has = was.domination.total_of(god), will.domination.total_of(god)
        rivals = [one.total for rival, one in will.domination.sums.items() if rival != god]
        needed = max([will.domination.resistance.total, *rivals]) + 1
        if had < has < needed:
            yield reason("toward", has / needed, region=region, total=has, needed=needed)
        elif had < has and _dominator(was) == god == _dominator(will):
            yield reason("hold", 0.6, region=region, total=has, needed=needed)

    had, has = (one.corruption[god].total if god in one.corruption else 0 for one in (was, will))
    if has > had and will.toward_ruin is not None:
        values = {"region": region, "amount": has, "total": will.toward_ruin, "limit": RUIN_AT}
        yield Reason("corrupt", values, 0.5 + will.toward_ruin / RUIN_AT)


def _chances(
    god: str, region: str, was: dict[str, float], will: dict[str, float]
) -> Iterator[Reason]:
    for one in GODS:
        had, has = was.get(one, 0.0), will.get(one, 0.0)
        values: dict[str, object] = {"region": region, "was": _percent(had), "will": _percent(has)}
        if one == god and has > had + NOTABLE_CHANCE:
            key = "kill-likelier" if values["was"] else "kill"
            yield Reason(key, values, COUNTER_WEIGHT * (has - had))
        elif one != god and has < had - NOTABLE_CHANCE:
            yield Reason("spoil-kill", values | {"god": one}, RIVAL_SHARE * 3 * (had - has))


def _percent(chance: float) -> int:
    """Dice promise nothing, however many they are."""
    return min(99, round(100 * chance))
