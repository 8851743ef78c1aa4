"""The parts of the table that show a position, by the name of their place on the page.

They are asked for at every beat and for every seat, but a move changes few of their pieces, so
each piece is rendered once for the plain values that it shows.
"""

from functools import lru_cache

from markupsafe import Markup

from citow.content.ids import GODS, PHASES
from citow.engine.names import WINNING_VP, God
from citow.engine.phases.corruption import next_ruination_card
from citow.engine.rules import Rules
from citow.engine.view import View
from citow.tables.model import Table
from citow.text import Speaker
from citow.web.board import render_board, render_dial
from citow.web.pages import gods
from citow.web.pages.faces import Face
from citow.web.pages.rendering import player_of, render

Parts = dict[str, str]


def position_parts(table: Table, view: View, speaker: Speaker, acting: str | None) -> Parts:
    """What everyone at the table sees. `acting` is the god whose plaque is lit."""
    state, language = view.state, speaker.language
    cards_left, next_ruin = len(state.old_world_deck), next_ruination_card(state)
    return {
        "board": render_board(view, speaker),
        "progress": render(
            "parts/progress", speaker, state=state, phases=PHASES, is_practice=table.practice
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
        "parts/tray",
        speaker,
        god=GODS[view.god],
        power=state.power[view.god],
        followers=[_reserve(one, language) for one in gods.followers(state, view.god, speaker)],
        cards=[
            _held_card(card.id, copies, state.rules, language)
            for card, copies in gods.pile(offered or view.hand, state, speaker)
        ],
        is_offer=bool(offered),
        hand=gods.pile(view.hand, state, speaker),
    )


def asked_god(view: View) -> str | None:
    return view.prompt.god if view.prompt else None


def _standing(table: Table, view: View, god: God, speaker: Speaker, acting: str | None) -> str:
    name = GODS[god]
    seat = table.seats[name]
    is_reader = god == view.god and not seat.bot
    player = speaker.say("player.you") if is_reader else player_of(seat, speaker)
    dial = render_dial(view, name, speaker)
    return _plaque(gods.standing(view.state, god), dial, player, name == acting, speaker.language)


@lru_cache(maxsize=4096)
def _plaque(one: gods.Standing, dial: Markup, player: str, is_acting: bool, language: str) -> str:
    return render(
        "parts/standing",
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
        "parts/world",
        speaker,
        track=[Face(card, rules, speaker) if card else None for card in track],
        cards_left=cards_left,
        next_ruin=next_ruin,
        ruiner=rules.content.board.ruiner,
    )


@lru_cache(maxsize=512)
def _reserve(follower: gods.Follower, language: str) -> Markup:
    return render("parts/reserve", Speaker(language), follower=follower)


@lru_cache(maxsize=2048)
def _held_card(card: str, copies: int, rules: Rules, language: str) -> Markup:
    speaker = Speaker(language, rules)
    return render("parts/held-card", speaker, card=Face(card, rules, speaker), copies=copies)
