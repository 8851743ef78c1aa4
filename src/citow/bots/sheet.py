"""What a god's dial, upgrades and draw are worth, which no summon or card changes."""

import math
from functools import lru_cache
from typing import Final

from citow.bots.weights import DIAL_DISTANCE, UPGRADE_HOOKS, UPGRADE_KINDS
from citow.engine.names import God
from citow.engine.rules import Rules


class DialPlace:
    """Where a dial may stand when the round ends, and what the steps there bring."""

    def __init__(self, rules: Rules, god: God, start: int, turns: int, rounds: int) -> None:
        dial = rules.sheets[god].dial
        steps = dial[start + 1 : start + turns + 1]
        left = max(0, len(dial) - 1 - start - turns)
        self.vp: Final = float(sum([step.amount for step in steps if step.reward == "vp"]))
        self.upgrades: Final = float(len([step for step in steps if step.reward == "upgrade"]))
        self.victory: Final = 0.0 if left else 1.0
        self.race: Final = math.pow(DIAL_DISTANCE, left) if left <= 2 * rounds else 0.0


class Sheet:
    def __init__(
        self, rules: Rules, god: God, step: int, upgrades: tuple[str, ...], rounds: int
    ) -> None:
        self.step: Final = step
        self.no_turn: Final = DialPlace(rules, god, step, 0, rounds)
        self.one_turn: Final = DialPlace(rules, god, step, 1, rounds)
        self.two_turns: Final = DialPlace(rules, god, step, 2, rounds)
        self.upgrades: Final = float(sum([_upgrade_worth(rules, card) for card in upgrades]))
        self.draws: Final = rules.sheets[god].draw.cards
        self.refills: Final = rules.sheets[god].draw.refill


def _upgrade_worth(rules: Rules, card: str) -> float:
    worth = 1.0
    for hook, effects in rules.by_hook(list(rules.effects(card))).items():
        worth = max(worth, UPGRADE_HOOKS.get(hook, 1.0) * UPGRADE_KINDS[effects[0].kind])
    return worth


@lru_cache(maxsize=256)
def sheet_of(rules: Rules, god: God, step: int, upgrades: tuple[str, ...], rounds: int) -> Sheet:
    return Sheet(rules, god, step, upgrades, rounds)
