"""A god's standing and possessions, as its plaque, its sheet and the tray show them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from citow.content.ids import GODS, KINDS
from citow.engine import board
from citow.engine.figures import plain
from citow.engine.names import God
from citow.engine.phases.draw import full_power
from citow.engine.standings import threat
from citow.engine.state import State
from citow.text import Speaker
from citow.web.pages.faces import Face


class Standing(NamedTuple):
    god: str
    vp: int
    power: int
    full_power: int
    threat: int
    dial: int
    dial_steps: int
    counters: int
    hand: int
    deck: int
    peasants: int
    upgrades: int


class Follower(NamedTuple):
    god: str
    kind: str
    title: str
    in_reserve: int
    in_all: int
    cost: int
    attack: int
    defence: int


def standing(state: State, god: God) -> Standing:
    return Standing(
        god=GODS[god],
        vp=state.vp[god],
        power=state.power[god],
        full_power=full_power(state, god),
        threat=threat(state, god),
        dial=state.dial[god],
        dial_steps=len(state.rules.sheets[god].dial) - 1,
        counters=state.counters[god],
        hand=len(state.hands[god]),
        deck=len(state.decks[god]),
        peasants=state.peasants[god],
        upgrades=len(state.upgrades[god]),
    )


def followers(state: State, god: God, speaker: Speaker) -> list[Follower]:
    """With the god's upgrades counted in."""
    return [
        Follower(
            god=GODS[god],
            kind=KINDS[kind],
            title=speaker.translated(printed.title),
            in_reserve=state.reserve[god][kind],
            in_all=printed.count,
            cost=board.cost(state, plain(god, kind)),
            attack=board.attack(state, plain(god, kind)),
            defence=board.defence(state, plain(god, kind)),
        )
        for kind, printed in enumerate(state.rules.followers[god])
    ]


def pile(cards: Iterable[str], state: State, speaker: Speaker) -> list[tuple[Face, int]]:
    """Each title with its number of copies, the cheapest first."""
    faces = [(Face(card, state.rules, speaker), n) for card, n in Counter(cards).items()]
    return sorted(faces, key=lambda held: held[0].cost or 0)
