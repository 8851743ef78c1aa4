"""The figures that a lesson may quote, each read from the engine."""

from collections.abc import Sequence

from citow.coach.script import CARD, LEARNER, OLD_WORLD_CARD, Lesson
from citow.content.ids import GODS, KINDS, REGIONS
from citow.engine import board
from citow.engine.dials import turns_due
from citow.engine.events import Event
from citow.engine.figures import plain
from citow.engine.names import CARD_SPACES, NOBLE, RUIN_AT, RUINATION_CARDS, WARRIOR, WINNING_VP
from citow.engine.phases import corruption
from citow.engine.phases.battle import LOWEST_HIT
from citow.engine.state import State
from citow.text import Speaker

Facts = dict[str, object]


def facts(lesson: Lesson, state: State, events: Sequence[Event], speaker: Speaker) -> Facts:
    """`events` are those of the last move, as far as they have led to `state`."""
    rules, god = state.rules, GODS.index(LEARNER)
    found: Facts = {
        "winning_vp": WINNING_VP,
        "ruins": RUINATION_CARDS,
        "ruin_at": RUIN_AT,
        "ruiner_vp": rules.content.board.ruiner[0],
        "rounds": len(state.old_world_seen + state.old_world_deck),
        "lowest_hit": LOWEST_HIT,
        "spaces": CARD_SPACES,
        "dial_steps": len(rules.threats[god]) - 1,
        "ticks": turns_due(state, god),
        "counters": state.counters[god],
        "power": state.power[god],
        "vp": state.vp[god],
        "drawn": rules.sheets[god].draw.cards,
        "old_world_card": speaker.title(OLD_WORLD_CARD),
        "card": speaker.title(CARD),
        "card_cost": rules.printed[CARD].cost,
        "rival_defence": board.defence(state, plain(GODS.index("slaanesh"), WARRIOR)),
        "amount": events[-1].amount,
    }
    if lesson.region:
        found |= _of_region(state, lesson.region)
    if lesson.follower:
        figure = plain(god, KINDS.index(lesson.follower))
        found |= {
            "follower": speaker.translated(rules.followers[god][figure.kind].title),
            "cost": board.cost(state, figure),
            "attack": board.attack(state, figure),
            "defence": board.defence(state, figure),
        }
    return found


def _of_region(state: State, name: str) -> Facts:
    region = REGIONS.index(name)
    first, second = state.rules.content.regions[REGIONS[region]].ruin[0]
    return {
        "region": name,
        "value": state.rules.region_values[region],
        "resistance": corruption.resistance(state, region),
        "nobles": state.tokens[region][NOBLE],
        "pay": corruption.pay(state, region),
        "total": max(corruption.domination(state, region)),
        "toward_ruin": board.toward_ruin(state, region),
        "first_prize": first,
        "second_prize": second,
    }
