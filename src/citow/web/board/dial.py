"""A god's threat dial: a ring of steps that fills as it turns, with its Threat in the middle."""

from functools import lru_cache
from typing import Final, NamedTuple

from markupsafe import Markup

from citow.content.ids import GODS
from citow.content.model import DialStep
from citow.engine.standings import threat
from citow.engine.view import View
from citow.text import Speaker
from citow.web.board.drawing import draw

_ICONS: Final = {
    "vp": "icon-vp",
    "upgrade": "icon-upgrade",
    "draw": "icon-card",
    "remove-tokens": "icon-remove-token",
    "remove-corruption": "icon-remove-corruption",
    "victory": "icon-victory",
}


class Notch(NamedTuple):
    """One step of the dial, and the angle of its middle, clockwise from the top."""

    angle: float
    threat: int | None
    icon: str
    amount: int
    reward: str


def render_dial(view: View, god: str, speaker: Speaker, large: bool = False) -> Markup:
    """The small dial shows the next reward, and the large one shows them all."""
    state, index = view.state, GODS.index(god)
    steps = state.rules.sheets[index].dial
    return _drawn(god, steps, state.dial[index], threat(state, index), speaker.language, large)


@lru_cache(maxsize=512)
def _drawn(
    god: str, steps: tuple[DialStep, ...], turned: int, now: int, language: str, large: bool
) -> Markup:
    speaker = Speaker(language)
    notches = [
        Notch(
            angle=360 * index / len(steps),
            threat=step.threat,
            icon=_icon(step, god),
            amount=step.amount,
            reward=speaker.reward(step),
        )
        for index, step in enumerate(steps)
    ]
    template = "dial-large.svg" if large else "dial-small.svg"
    return draw(template, god=god, notches=notches, turned=turned, threat=now, say=speaker.say)


def _icon(step: DialStep, god: str) -> str:
    if step.reward is None:
        return f"emblem-{god}"
    return f"token-{step.token}" if step.reward == "place-tokens" else _ICONS[step.reward]
