"""Which numbered rule explains an event, a prompt or another message of the table."""

import re
from typing import Final

from citow.content.ids import GODS
from citow.engine.events import Event, Killed
from citow.engine.save.events import flattened
from citow.engine.statements import Statement

COUNTER_RULES: Final[dict[str, str]] = {god: f"T{number}" for number, god in enumerate(GODS, 1)}

# Each as "kind" or "kind.detail". None: no rule says more than the line itself, or its card, does.
_EVENTS_BY_RULE: Final = {
    "O1": "phase.old-world old-world",
    "O2": "old-world-leaves",
    "D1": "phase.draw draw reshuffle discard modifier.draw",
    "D2": "power modifier.power",
    "U1": "phase.summoning",
    "U2": "pass",
    "U3": "summon",
    "U5": "play replace block",
    "B1": "phase.battle extra-battle",
    "B2": "roll.early modifier.early-dice",
    "B3": "roll.regular hits modifier.dice",
    "B5": "kill kill-peasant modifier.defence",
    "B6": "parting-hits",
    "R1": "phase.corruption sway modifier.domination",
    "R2": "dominate no-domination",
    "R3": "modifier.resistance",
    "R4": "score.domination modifier.pay",
    "R5": "corruption modifier.corruption",
    "R6": "ruin",
    "R7": "score.ruiner",
    "E1": "phase.end keep store clean-up",
    "E2": "remove-figure",
    "E4": "score.ruin-first score.ruin-second ruin-scored",
    "E5": "remove-token remove-corruption score.dial counter dial upgrade",
    "E6": "game-over",
    "C0": "modifier.cost score.card roll.card",
    "C3": "ban",
    "C4": "cancel",
    "C5": "control free",
    "C6": "place-token",
    None: "round drew recover power-change move-figure place-figure shield mark capture release"
    " move-token by-hand skip correction",
}
EVENT_RULES: Final = {
    kind: rule for rule, kinds in _EVENTS_BY_RULE.items() for kind in kinds.split()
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

_PROMPTS_BY_RULE: Final = {
    "S4": "tell-tokens",
    "O1": "banish-at-event place-either place-near-token place-tokens purge-leader swap-token"
    " tell-card",
    "D1": "may-discard",
    "U1": "turn",
    "U5": "choose-space block-space",
    "B3": "tell-dice",
    "B5": "assign-hits",
    "B6": "assign-parting-hits",
    "R1": "sway-figures",
    "E1": "stay-after-kill",
    "E2": "hero-strikes",
    "E5": "choose-upgrade place-token remove-token remove-any-token remove-corruption",
    "C1": "discard give-up-figure tell-die",
    "C5": "control-figure enthral",
    "C6": "place-near-token-short place-tokens-short",
}
PROMPT_RULES: Final = {
    kind: rule for rule, kinds in _PROMPTS_BY_RULE.items() for kind in kinds.split()
}
_CARRYING_OUT_A_CARD: Final = "C1"

# By anchor on the rules' page, the keys that it explains, or their beginnings. The longest counts.
_MESSAGES_BY_ANCHOR: Final = {
    "O2": "world card.comet",
    "D1": "event.drew move.discard move.done.may-discard sheet.discards sheet.deck stat.hand tray",
    "D2": "stat.power",
    "U1": "ask refusal",
    "U2": "move.pass passing",
    "U3": "move.summon ask.move-figure ask.which-figure refusal.not-in-reserve refusal.too-costly",
    "U4": "refusal.out-of-reach region.borders",
    "U5": "move.play move.replace board.space refusal.spaces-full refusal.space-blocked"
    " refusal.fewer-spaces",
    "B3": "stat.attack forecast.battle",
    "B5": "move.kill stat.defence stat.peasants refusal.not-a-target refusal.protected"
    " refusal.guarded refusal.too-few-hits refusal.must-kill",
    "B6": "board.mark.slain",
    "R1": "phrase.sum forecast.term",
    "R2": "forecast.domination",
    "R3": "board.resistance region.resistance",
    "R4": "board.pay board.value region.pay",
    "R6": "board.track region.toward-ruin table.ruined forecast.corruption",
    "R8": "board.ruined region.ruined refusal.ruined",
    "E2": "move.remove",
    "E4": "ruination board.ruination",
    "E5": "sheet board.dial move.upgrade stat",
    "E6": "end refusal.game-over world.hint",
    "C1": "event prompt move phrase.mark board.mark unavailable",
    "C4": "board.cancelled",
    "C5": "board.mark.controlled phrase.mark.controlled",
    "map": "board region",
    "term-chaos-card": "card",
    "term-curtain": "curtain",
    "term-forecast": "forecast preview",
    "term-reconstructed": "card.reconstructed card.reconstructed-hint card.grade card.grades",
    "term-replay": "replay recap table.log end.export",
    "term-round": "event.round table.round table.phase",
    "term-seat": "seats chat end.rematch end.join-rematch end.watch-rematch end.rematch-begun",
    "term-table": "table menu keys",
    "term-undo": "practice table.undo table.undo-of table.practice",
    "term-vp": "stat.vp stat.points",
}
_MESSAGE_ANCHORS: Final = {
    **{f"event.{kind}": rule for kind, rule in EVENT_RULES.items() if rule},
    **{f"prompt.{kind}": rule for kind, rule in PROMPT_RULES.items()},
    **{key: anchor for anchor, keys in _MESSAGES_BY_ANCHOR.items() for key in keys.split()},
}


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


def anchors_of_message(key: str) -> list[str]:
    """Where the rules' page explains a message. Nowhere, for one that the table does not show."""
    parts = re.split(r"[.+]", key)
    beginnings = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    anchors = [_MESSAGE_ANCHORS[one] for one in beginnings if one in _MESSAGE_ANCHORS][:1]
    return [*anchors, *COUNTER_RULES.values()] if key.startswith("event.counter") else anchors
