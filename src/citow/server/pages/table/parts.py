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
from citow.engine.constants import WINNING_VP, God
from citow.engine.figures import plain
from citow.engine.phases.corruption import next_ruination_card
from citow.engine.phases.draw import full_power
from citow.engine.rules import Rules
from citow.engine.standings import threat
from citow.engine.state import State
from citow.engine.view import View
from citow.server.model import Table
from citow.server.pages.board import render_board, render_dial
from citow.server.pages.faces import Face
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


Parts = dict[str, str]


def position_parts(table: Table, view: View, speaker: Speaker, acting: str | None) -> Parts:
    """What everyone at the table sees. `acting` is the god whose plaque is lit."""
    state, language = view.state, speaker.language
    cards_left, next_ruin = len(state.old_world_deck), next_ruination_card(state)
    return {
        "board": render_board(view, speaker),
        "progress": render(
            "table/progress", speaker, state=state, phases=PHASES, is_practice=table.practice
        ),
        "standings": "".join(
            _standing(table, view, god, speaker, acting) for god in state.rules.gods
        ),
        "world": _world(state.track, cards_left, next_ruin, state.rules, language),
    }


def tray(view: View, speaker: Speaker, offered: list[str] | None = None) -> str:
    """The viewer's power, reserve and hand. Cards on offer come first, with the hand beside."""
    state, language = view.state, speaker.language
    return render(
        "table/tray",
        speaker,
        god=GODS[view.god],
        power=state.power[view.god],
        followers=[_reserve(one, language) for one in followers(state, view.god, speaker)],
        cards=[
            _held_card(card.id, copies, state.rules, language)
            for card, copies in pile(offered or view.hand, state, speaker)
        ],
        is_offer=bool(offered),
        hand=pile(view.hand, state, speaker),
    )


def asked_god(view: View) -> str | None:
    return view.prompt.god if view.prompt else None


def _standing(table: Table, view: View, god: God, speaker: Speaker, acting: str | None) -> str:
    name = GODS[god]
    seat = table.seats[name]
    is_reader = god == view.god and not seat.bot
    player = speaker.say("player.you") if is_reader else player_of(seat, speaker)
    dial = render_dial(view, name, speaker)
    return _plaque(standing(view.state, god), dial, player, name == acting, speaker.language)


@lru_cache(maxsize=4096)
def _plaque(one: Standing, dial: Markup, player: str, is_acting: bool, language: str) -> str:
    return render(
        "table/standing",
        Speaker(language),
        one=one,
        dial=dial,
        player=player,
        is_acting=is_acting,
        winning_vp=WINNING_VP,
    )


@lru_cache(maxsize=512)
def _world(
    track: tuple[str, ...], cards_left: int, next_ruin: int, rules: Rules, language: str
) -> str:
    speaker = Speaker(language, rules)
    return render(
        "table/world",
        speaker,
        track=[Face(card, rules, speaker) if card else None for card in track],
        cards_left=cards_left,
        next_ruin=next_ruin,
        ruiner=rules.content.board.ruiner,
    )


@lru_cache(maxsize=512)
def _reserve(follower: Follower, language: str) -> Markup:
    return render("table/reserve", Speaker(language), follower=follower)


@lru_cache(maxsize=2048)
def _held_card(card: str, copies: int, rules: Rules, language: str) -> Markup:
    speaker = Speaker(language, rules)
    return render("table/held-card", speaker, card=Face(card, rules, speaker), copies=copies)
