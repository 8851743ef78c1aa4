"""How a move would change the forecast, as rows of before and after."""

from collections.abc import Iterator
from typing import NamedTuple

from citow.outlook import Domination, Outlook, RegionOutlook, kill_chances
from citow.text import Speaker
from citow.text.numbers import percent


class Change(NamedTuple):
    label: str
    before: object
    after: object
    god: str | None = None


def changes(before: Outlook, after: Outlook, speaker: Speaker) -> dict[str | None, list[Change]]:
    """By region, and under None for the round's totals. What stays the same is left out."""
    rows: dict[str | None, list[Change]] = {
        region: [
            *_domination(before.regions[region].domination, ahead.domination, speaker),
            *_ruin(before.regions[region], ahead, speaker),
            *_battle(kill_chances(before, region), kill_chances(after, region), speaker),
        ]
        for region, ahead in after.regions.items()
    }
    rows[None] = list(_totals(before, after, speaker))
    differing = {at: [row for row in all if row.before != row.after] for at, all in rows.items()}
    return {at: found for at, found in differing.items() if found}


def _domination(
    old: Domination | None, new: Domination | None, speaker: Speaker
) -> Iterator[Change]:
    if old is None or new is None:
        return
    say = speaker.say
    rulers = (speaker.name(one.god) if one.god else say("preview.nobody") for one in (old, new))
    yield Change(say("preview.dominates"), next(rulers), next(rulers))
    yield Change(say("preview.resistance"), old.resistance.total, new.resistance.total)
    for god in old.sums | new.sums:
        yield Change(say("preview.sum", god=god), old.total_of(god), new.total_of(god), god)


def _ruin(old: RegionOutlook, new: RegionOutlook, speaker: Speaker) -> Iterator[Change]:
    say = speaker.say
    yield Change(say("preview.toward-ruin"), old.toward_ruin, new.toward_ruin)
    fates = [say("preview.falls" if one.ruination_card else "preview.stands") for one in (old, new)]
    yield Change(say("preview.ruin"), fates[0], fates[1])


def _battle(old: dict[str, float], new: dict[str, float], speaker: Speaker) -> Iterator[Change]:
    for god in old | new:
        label = speaker.say("preview.kills", god=god)
        yield Change(label, percent(old.get(god, 0)), percent(new.get(god, 0)), god)


def _totals(old: Outlook, new: Outlook, speaker: Speaker) -> Iterator[Change]:
    for god in new.vp:
        yield Change(speaker.say("preview.vp", god=god), old.vp[god], new.vp[god], god)
        label = speaker.say("preview.counters", god=god)
        yield Change(label, old.counters[god], new.counters[god], god)
