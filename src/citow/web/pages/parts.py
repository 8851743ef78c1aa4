"""The parts of the table that show a position, by the name of their place on the page."""

from citow.content.ids import GODS, PHASES
from citow.engine.names import NOBODY, WINNING_VP
from citow.engine.phases.corruption import next_ruination_card
from citow.engine.view import View
from citow.tables.model import Table
from citow.text import Speaker
from citow.web.board import render_board, render_dial
from citow.web.pages import gods
from citow.web.pages.faces import Face
from citow.web.pages.rendering import render

Parts = dict[str, str]


def position_parts(table: Table, view: View, speaker: Speaker, acting: str | None) -> Parts:
    """What everyone at the table sees. `acting` is the god whose plaque is lit."""
    state = view.state
    return {
        "board": render_board(view, speaker),
        "progress": render(
            "parts/progress", speaker, state=state, phases=PHASES, is_practice=table.practice
        ),
        "standings": render(
            "parts/standings",
            speaker,
            standings=[gods.standing(state, god) for god in state.rules.gods],
            dials={god: render_dial(view, god, speaker) for god in table.seats},
            seats=table.seats,
            acting=acting,
            viewer=None if view.god == NOBODY else GODS[view.god],
            winning_vp=WINNING_VP,
        ),
        "world": render(
            "parts/world",
            speaker,
            track=[Face(card, state.rules, speaker) if card else None for card in state.track],
            cards_left=len(state.old_world_deck),
            next_ruin=next_ruination_card(state),
            ruiner=state.rules.content.board.ruiner,
        ),
    }


def tray(view: View, speaker: Speaker, offered: list[str] | None = None) -> str:
    """The viewer's power, reserve and hand. Cards on offer take the place of the last two."""
    state = view.state
    return render(
        "parts/tray",
        speaker,
        standing=gods.standing(state, view.god),
        followers=[] if offered else gods.followers(state, view.god, speaker),
        cards=gods.pile(offered or view.hand, state, speaker),
        is_offer=bool(offered),
    )


def asked_god(view: View) -> str | None:
    return view.prompt.god if view.prompt else None
