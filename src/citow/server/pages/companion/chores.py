"""Events as a list of what to do on the table: by phase, and within it by region or by god."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from citow.content.ids import GODS
from citow.engine import events
from citow.engine.events import Event
from citow.engine.state import State
from citow.server.pages.table.log import Line, event_line
from citow.text import Speaker

# These only explain the others, and move nothing.
_EXPLAINING: Final = {"modifier", "ban", "dominate", "no-domination", "ruin-scored", "roll", "hits"}
# Rewards of a dial that the events put into words by themselves.
_TOLD_ANYWAY: Final = {"vp", "victory"}


class Chore(NamedTuple):
    line: Line
    is_explanation: bool = False


class Heading(NamedTuple):
    region: str | None
    god: str | None


@dataclass
class Stage:
    """A phase's part of the list. With no `phase`, it goes on with the one under way."""

    phase: str | None = None
    round: int | None = None  # that begins with it
    groups: dict[Heading, list[Chore]] = field(default_factory=dict)


def stages(news: Iterable[Event], state: State, speaker: Speaker) -> list[Stage]:
    found, begun = [Stage()], None
    for event in news:
        if isinstance(event, events.RoundBegan):
            begun = event.number
        elif isinstance(event, events.PhaseBegan):
            found.append(Stage(event.phase, begun))
            begun = None
        else:
            heading = Heading(
                event.region, None if event.region else event_line(event, speaker).god
            )
            for chore in chores_of(event, state, speaker):
                found[-1].groups.setdefault(heading, []).append(chore)
    return [stage for stage in found if stage.groups or stage.round]


def chores_of(event: Event, state: State, speaker: Speaker) -> Iterator[Chore]:
    line = event_line(event, speaker)
    is_bots = event.god is not None and not state.holds_real_cards(GODS.index(event.god))
    match event:
        case events.SawDrawnCards() | events.NobodyDominated(total=0):
            return
        case events.Drew() | events.Reshuffled() | events.Discarded() if is_bots:
            yield Chore(line._replace(text=speaker.say("companion.by-citow", line=line.text)), True)
        case events.DialTurned(step=step, god=str(god)) if event.reward not in _TOLD_ANYWAY:
            reward = speaker.reward(state.rules.sheets[GODS.index(god)].dial[step])
            text = speaker.say("companion.dial-gives", line=line.text, reward=reward)
            yield Chore(line._replace(text=text))
        case _:
            yield Chore(line, event.kind in _EXPLAINING)
