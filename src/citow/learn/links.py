"""Which numbered rule explains an event or a prompt."""

from typing import Final

from citow.content.ids import GODS
from citow.engine.events import Event, Killed
from citow.engine.save.events import flattened
from citow.engine.statements import Statement

COUNTER_RULES: Final[dict[str, str]] = {god: f"T{number}" for number, god in enumerate(GODS, 1)}

# By "kind" or "kind.detail". None: no rule says more than the line itself, or its card, does.
EVENT_RULES: Final[dict[str, str | None]] = {
    "round": None,
    "phase.old-world": "O1",
    "phase.draw": "D1",
    "phase.summoning": "U1",
    "phase.battle": "B1",
    "phase.corruption": "R1",
    "phase.end": "E1",
    "old-world": "O1",
    "old-world-leaves": "O2",
    "draw": "D1",
    "drew": None,
    "reshuffle": "D1",
    "discard": "D1",
    "recover": None,
    "power": "D2",
    "power-change": None,
    "summon": "U3",
    "play": "U5",
    "pass": "U2",
    "cancel": "C4",
    "replace": "U5",
    "keep": "E1",
    "store": "E1",
    "clean-up": "E1",
    "move-figure": None,
    "place-figure": None,
    "remove-figure": "E2",
    "shield": None,
    "mark": None,
    "control": "C5",
    "sway": "R1",
    "free": "C5",
    "block": "U5",
    "capture": None,
    "release": None,
    "place-token": "C6",
    "remove-token": "E5",
    "move-token": None,
    "corruption": "R5",
    "remove-corruption": "E5",
    "extra-battle": "B1",
    "roll.early": "B2",
    "roll.regular": "B3",
    "parting-hits": "B6",
    "kill": "B5",
    "kill-peasant": "B5",
    "modifier.dice": "B3",
    "modifier.early-dice": "B2",
    "modifier.defence": "B5",
    "modifier.domination": "R1",
    "modifier.resistance": "R3",
    "modifier.corruption": "R5",
    "modifier.cost": "C0",
    "modifier.power": "D2",
    "modifier.draw": "D1",
    "ban": "C3",
    "dominate": "R2",
    "no-domination": "R2",
    "score.domination": "R4",
    "score.ruiner": "R7",
    "score.ruin-first": "E4",
    "score.ruin-second": "E4",
    "score.dial": "E5",
    "score.card": "C0",
    "ruin": "R6",
    "ruin-scored": "E4",
    "counter": "E5",
    "dial": "E5",
    "upgrade": "E5",
    "game-over": "E6",
}
# When a card causes one of these, the rule above has no part in it.
_CARDS_OWN: Final = (
    "draw",
    "discard",
    "remove-figure",
    "place-token",
    "remove-token",
    "corruption",
    "remove-corruption",
)

PROMPT_RULES: Final = {
    "turn": "U1",
    "choose-space": "U5",
    "may-discard": "D1",
    "discard": "C1",
    "assign-hits": "B5",
    "assign-parting-hits": "B6",
    "give-up-figure": "C1",
    "hero-strikes": "E2",
    "choose-upgrade": "E5",
    "place-token": "E5",
    "remove-token": "E5",
    "remove-any-token": "E5",
    "remove-corruption": "E5",
    "control-figure": "C5",
    "enthral": "C5",
    "block-space": "U5",
    "stay-after-kill": "E1",
    "sway-figures": "R1",
    "banish-at-event": "O1",
    "place-either": "O1",
    "place-near-token": "O1",
    "place-near-token-short": "C6",
    "place-tokens": "O1",
    "place-tokens-short": "C6",
    "purge-leader": "O1",
    "swap-token": "O1",
}
_CARRYING_OUT_A_CARD: Final = "C1"


def rule_of_event(event: Event) -> str | None:
    if event.source and (
        event.kind in _CARDS_OWN or (isinstance(event, Killed) and not event.hits)
    ):
        return None
    if event.kind == "counter" and event.god and not event.source:
        return COUNTER_RULES[event.god]
    return EVENT_RULES.get(f"{event.kind}.{flattened(event).detail}") or EVENT_RULES.get(event.kind)


def rule_of_prompt(prompt: Statement) -> str | None:
    rule = PROMPT_RULES.get(prompt.kind)
    # Cards ask some of the same questions as the dials' rewards do.
    return _CARRYING_OUT_A_CARD if prompt.source and rule in (None, "E5") else rule
