"""The parts of the table that show a position, by the name of their place on the page.

A move changes few of their pieces, so each piece is rendered once for the plain values it shows.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from citow.content.ids import GODS, KINDS, PHASES
from citow.engine import board
from citow.engine.constants import GOD_IDS, God
from citow.engine.figures import plain
from citow.engine.phases.corruption import next_ruination_card
from citow.engine.phases.draw import full_power
from citow.engine.rules import Rules
from citow.engine.standings import threat
from citow.engine.state import State
from citow.engine.view import View
from citow.learn.cards import CardFace, is_cost_reconstructed
from citow.learn.differences import set_name
from citow.server.model import Table
from citow.server.pages.board import render_dial, render_regions
from citow.server.pages.rendering import player_of, render
from citow.text import Speaker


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
    is_cost_reconstructed: bool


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
    sheet = state.rules.sheets[god]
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
            is_cost_reconstructed=is_cost_reconstructed(sheet.follower(KINDS[kind])),
        )
        for kind, printed in enumerate(state.rules.followers[god])
    ]


def pile(cards: Iterable[str], rules: Rules, speaker: Speaker) -> list[tuple[CardFace, int]]:
    """Each title with its number of copies, the cheapest first."""
    faces = [(CardFace(card, rules, speaker), n) for card, n in Counter(cards).items()]
    return sorted(faces, key=lambda held: held[0].cost or 0)


Parts = dict[str, str]


def position_parts(
    table: Table, public: View, reader: str | None, speaker: Speaker, acting: str | None
) -> Parts:
    """Drawn from a spectator's view, so all readers share it. `acting` has their plaque lit."""
    state = public.state
    parts = {
        **render_regions(state, GOD_IDS.index(reader), speaker),
        "progress": _progress(state.round, state.phase, table.practice, speaker),
        "world": _world(
            state.track, len(state.old_world_deck), next_ruination_card(state), speaker, state.rules
        ),
    }
    for god, numbers in _standings(public, speaker).items():
        seat = table.seats[god]
        player = None if god == reader and not seat.bot else _player(seat, speaker)
        parts[f"standing-{god}"] = _plaque(god, numbers, player, god == acting, speaker)
    return parts


@lru_cache(maxsize=64)
def tray(view: View, speaker: Speaker, offered: tuple[str, ...] = ()) -> str:
    """The viewer's power, reserve and hand. Cards on offer come first, with the hand beside."""
    state, god = view.state, view.god
    reserve = tuple(followers(state, god, speaker))
    return _tray(GODS[god], state.power[god], reserve, view.hand, offered, speaker, state.rules)


def asked_god(view: View) -> str | None:
    return view.prompt.god if view.prompt else None


_player = lru_cache(maxsize=256)(player_of)


@lru_cache(maxsize=256)
def _standings(public: View, speaker: Speaker) -> dict[str, Markup]:
    state = public.state
    return {
        GODS[god]: _numbers(standing(state, god), render_dial(public, GODS[god], speaker), speaker)
        for god in state.rules.gods
    }


@lru_cache(maxsize=2048)
def _numbers(one: Standing, dial: Markup, speaker: Speaker) -> Markup:
    return render("table/standing-numbers", speaker, one=one, dial=dial)


@lru_cache(maxsize=4096)
def _plaque(
    god: str, numbers: Markup, player: str | None, is_acting: bool, speaker: Speaker
) -> str:
    """With no `player`, it is the reader's own."""
    values = {"player": player or speaker.say("player.you"), "is_acting": is_acting}
    return render("table/standing", speaker, god=god, numbers=numbers, **values)


@lru_cache(maxsize=512)
def _progress(round: int, phase: str, is_practice: bool, speaker: Speaker) -> str:
    values = {"round": round, "current": phase, "is_practice": is_practice}
    name = set_name(speaker.content, speaker)
    return render("table/progress", speaker, phases=PHASES, set_name=name, **values)


@lru_cache(maxsize=1024)
def _world(
    track: tuple[str, ...], cards_left: int, next_ruin: int, speaker: Speaker, rules: Rules
) -> str:
    return render(
        "table/world",
        speaker,
        track=[CardFace(card, rules, speaker) if card else None for card in track],
        cards_left=cards_left,
        next_ruin=next_ruin,
        ruiner=rules.content.board.ruiner,
    )


@lru_cache(maxsize=2048)
def _tray(
    god: str,
    power: int,
    reserve: tuple[Follower, ...],
    hand: tuple[str, ...],
    offered: tuple[str, ...],
    speaker: Speaker,
    rules: Rules,
) -> str:
    return render(
        "table/tray",
        speaker,
        god=god,
        power=power,
        followers=[_reserve(one, speaker) for one in reserve],
        cards=[
            _held_card(card.id, copies, speaker, rules)
            for card, copies in pile(offered or hand, rules, speaker)
        ],
        is_offer=bool(offered),
        hand=pile(hand, rules, speaker) if offered else [],
    )


@lru_cache(maxsize=512)
def _reserve(follower: Follower, speaker: Speaker) -> Markup:
    return render("table/reserve", speaker, follower=follower)


@lru_cache(maxsize=2048)
def _held_card(card: str, copies: int, speaker: Speaker, rules: Rules) -> Markup:
    return render("table/held-card", speaker, card=CardFace(card, rules, speaker), copies=copies)
