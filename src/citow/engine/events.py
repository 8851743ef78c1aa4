"""What happened. The log, the animation, undo and secrecy all follow from these."""

from typing import Literal

from mypy_extensions import mypyc_attr

from citow.engine.statements import Statement

# Beside each kind: its fields. `source` is the card that caused it, wherever a card did.
EventKind = Literal[
    "round",  # amount: its number
    "phase",  # detail: its id
    "old-world",  # source is revealed; god makes its choices
    "old-world-leaves",  # cards
    "draw",  # god, amount
    "drew",  # god, cards: for that god's eyes only
    "reshuffle",  # god
    "discard",  # god, cards: from the hand
    "recover",  # god, cards: from the discard pile
    "power",  # god, amount: the power for this round
    "power-change",  # god, amount (signed)
    "summon",  # god, figure, region, origin if it was moved, amount: the cost
    "play",  # god, cards, region, amount: the cost
    "pass",  # god
    "cancel",  # cards, region: they lose their text
    "replace",  # god, cards, region: discarded to make room
    "keep",  # god, region: source stays for the next round
    "store",  # god: source is set aside by its sheet
    "clean-up",  # cards: all that go to the discard piles
    "move-figure",  # figure, origin, region
    "place-figure",  # figure, region: from reserve
    "remove-figure",  # figure, region: to reserve, token is `hero` if one struck
    "shield",  # figure, region
    "mark",  # god, figure, region
    "control",  # god, figure, region
    "sway",  # god, figure, region: counts for god in this domination
    "free",  # figure, region: its owner has it back
    "block",  # figure, region: stands in a card space
    "capture",  # figure, region if it comes from one: now lies on source
    "release",  # figure, region if it returns to one, else to reserve
    "place-token",  # token, region, amount
    "remove-token",  # token, region, amount
    "move-token",  # token, origin, region
    "corruption",  # god, region, amount
    "remove-corruption",  # god, region, amount
    "extra-battle",  # region
    "roll",  # god unless nobody's, region, values: dice, amount: hits, detail: early or regular
    "parting-hits",  # god, region, amount
    "kill",  # god unless nobody's, figure, region, amount: hits spent
    "kill-peasant",  # god, region
    # A card changes a number. god, region, amount (signed); detail: dice, early-dice, defence,
    # domination, resistance, corruption, cost, power or draw.
    "modifier",
    "ban",  # region, god for corruption; detail: battle, corruption or hits
    "dominate",  # god, region, values: its total, the Resistance, its figures' and cards' parts
    "no-domination",  # region, values: the best total, the Resistance; detail: tie or short
    # god, amount, region; detail: domination, ruiner, ruin-first, ruin-second, dial or card.
    "score",
    "ruin",  # region, amount: the ruination card's number
    "ruin-scored",  # region, values: each god's corruption there, in god order
    "counter",  # god, region, amount
    "dial",  # god, amount: the step it turns to, values: its Threat; detail: the reward
    "upgrade",  # god, cards
    "game-over",  # detail: the reason
]


@mypyc_attr(acyclic=True)
class Event(Statement):
    def visible_to(self, god: str | None) -> bool:
        """Whether a god, or with None a spectator, may see this."""
        return self.kind != "drew" or god == self.god

    def reveals_to(self, god: str) -> bool:
        """Whether `god` learnt something here that taking a move back would not unlearn."""
        if self.kind in ("roll", "draw", "old-world"):
            return True
        return self.kind in ("play", "discard") and god != self.god
