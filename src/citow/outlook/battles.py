"""The odds of the battles that a forecast leaves unfought."""

from citow.content.ids import GODS, REGIONS
from citow.outlook.model import Outlook
from citow.positions.odds import Odds, battle_odds


def odds_in(outlook: Outlook, region: str) -> Odds | None:
    """None where nobody would roll, and once the battles have begun."""
    if outlook.eve_of_battle is None:
        return None
    return battle_odds(outlook.eve_of_battle, REGIONS.index(region), quick=True)


def kill_chances(outlook: Outlook, region: str) -> dict[str, float]:
    """By god, the chance of killing at least one figure, for those that have any."""
    odds = odds_in(outlook, region)
    sides = odds.sides if odds else ()
    return {GODS[side.god]: side.any_kill for side in sides if side.any_kill}
