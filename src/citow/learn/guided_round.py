"""The guided round: its table, its moves, the lessons between them and the figures they quote.

Only what the round shows is fixed. The rest of each deck, and every die after the scripted ones,
come from a secret key as in any other game. The moves made say how far it has come.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Final, Literal

from citow.content import builtin
from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine import board, hands
from citow.engine.chance import LOWEST_HIT, Chance
from citow.engine.constants import CARD_SPACES, NOBLE, RUIN_AT, RUINATION_CARDS, WARRIOR
from citow.engine.events import Event
from citow.engine.figures import plain
from citow.engine.moves import Move
from citow.engine.phases import corruption
from citow.engine.phases.end import turns_due
from citow.engine.pieces import place_tokens
from citow.engine.save.events import flattened
from citow.engine.set_up import begin, old_world_deck_size, table_rules
from citow.engine.state import State
from citow.text import Speaker

LEARNER: Final = "khorne"
SEATS: Final = {LEARNER: "human", "nurgle": "easy", "slaanesh": "easy"}

OLD_WORLD_CARD: Final = "warpstone-discovery"
CARD: Final = "ritual-slaying"
FIRST_CARDS: Final = ("blood-frenzy", "the-skull-throne", "battle-cry", CARD, "reborn-in-blood")
STARTING_TOKENS: Final = {
    "noble": ("tilea", "border-princes"),
    "warpstone": ("norsca", "bretonnia", "estalia"),
    "peasant": ("troll-country", "kislev", "empire", "badlands"),
}
# Khorne and Nurgle in Bretonnia, then Khorne and Slaanesh in Tilea.
DICE: Final = (5, 2, 4, 6, 1, 4, 3)

Highlight = Literal[
    "plaque", "points", "dial", "counters", "deck", "track", "ruins", "hand", "power", "region",
    "corruption", "forecast", "hint",
]  # fmt: skip

Facts = dict[str, object]


@dataclass(frozen=True)
class Rival:
    move: str


@dataclass(frozen=True)
class Cue:
    """The first event of this kind, with this god and in this region if they are given."""

    kind: str
    god: str | None = None
    region: str | None = None


@dataclass(frozen=True)
class Lesson:
    """Something to read or, with a `move`, to do. Its words are under `guide.lesson.<id>`."""

    id: str
    rule: str | None = None
    highlight: Highlight | None = None  # what it points at; a task points at its move
    region: str | None = None
    follower: str | None = None  # one of the learner's that it speaks of
    cue: Cue | None = None  # it stops the move before it here, rather than at its end
    move: str | None = None  # `*` stands for anything


SCRIPT: Final[tuple[Lesson | Rival, ...]] = (
    Lesson("welcome", highlight="plaque"),
    Lesson("points", "E6", "points"),
    Lesson("dial", "T1", "dial"),
    Lesson("clock", "E6", "deck"),
    Rival("choose estalia"),
    Lesson("old-world", "O1", "track", "estalia", cue=Cue("place-token")),
    Lesson("draw", "D1", "hand", cue=Cue("drew", LEARNER)),
    Lesson("power", "U1", "power"),
    Lesson("summon", "U3", None, "bretonnia", "warrior", move="summon warrior bretonnia"),
    Rival("summon cultist bretonnia"),
    Rival("summon cultist tilea"),
    Lesson("adjacent", "U4", None, "tilea", "warrior", move="summon warrior tilea"),
    Rival("summon cultist estalia"),
    Rival("summon warrior tilea"),
    Lesson("region", "R2", "region", "tilea"),
    Lesson("cultist", "R5", None, "tilea", "cultist", move="summon cultist tilea"),
    Rival("summon cultist bretonnia"),
    Rival("summon cultist border-princes"),
    Lesson("card", "U5", None, "tilea", move=f"play {CARD} tilea"),
    Rival("summon cultist estalia"),
    Rival("summon cultist border-princes"),
    Lesson("forecast", None, "forecast", "tilea"),
    Lesson("pass", "U2", move="pass"),
    Rival("summon warrior bretonnia"),
    Rival("pass"),
    Rival("summon cultist estalia"),
    Lesson("battle", "B3", "region", "bretonnia", "warrior", Cue("roll")),
    Lesson("hits", "B5", None, "bretonnia", move="kill nurgle cultist"),
    Lesson("counter", "T1", "counters", "bretonnia", cue=Cue("counter")),
    Lesson("loss", "B6", "region", "bretonnia", "warrior", Cue("kill", "nurgle")),
    Lesson("six", "B4", "region", "tilea", cue=Cue("roll", LEARNER)),
    Lesson("defence", "B5", None, "tilea", move="kill slaanesh warrior"),
    Lesson("last-blow", "B6", "region", "tilea", cue=Cue("roll", "slaanesh")),
    Lesson("resisted", "R2", "region", "estalia", cue=Cue("no-domination", region="estalia")),
    Lesson("dominated", "R4", "region", "tilea", cue=Cue("score", LEARNER, "tilea")),
    Lesson("corruption", "R5", "corruption", "estalia", cue=Cue("counter", "nurgle")),
    Lesson("ruin", "R6", "ruins", "estalia", cue=Cue("counter", "nurgle")),
    Lesson("ticks", "E5", "counters", cue=Cue("clean-up")),
    Lesson("upgrade", "E5", move="upgrade *"),
    Lesson("farewell", highlight="hint", cue=Cue("score", "slaanesh")),
)


def opening() -> State:
    """With the built-in content, since an owner's corrections could spoil the script."""
    rules = table_rules(SEATS, {}, builtin())
    chance = Chance.seeded(None, DICE)
    state = State(rules, chance)
    state.events = []
    old_world = _stacked((OLD_WORLD_CARD,), chance.shuffled(rules.old_world_pool))
    state.old_world_deck = old_world[: old_world_deck_size(len(SEATS))]
    for token, regions in STARTING_TOKENS.items():
        for region in regions:
            place_tokens(state, TOKENS.index(token), REGIONS.index(region), 1, "")
    for god in rules.gods:
        top = FIRST_CARDS if GODS[god] == LEARNER else ()
        state.decks[god] = _stacked(top, chance.shuffled(rules.decks[god]))
    return begin(state)


def _stacked(top: tuple[str, ...], deck: tuple[str, ...]) -> tuple[str, ...]:
    for card in top:
        deck = hands.without(deck, card)
    return top + deck


MOVES: Final = tuple(line.move for line in SCRIPT if line.move)
LESSONS: Final = tuple(line for line in SCRIPT if isinstance(line, Lesson))
# For each lesson, how many moves come before it.
MOVES_BEFORE: Final = tuple(
    sum(bool(line.move) for line in SCRIPT[: SCRIPT.index(lesson)]) for lesson in LESSONS
)


def is_on_script(made: Sequence[str]) -> bool:
    return all(map(fnmatchcase, made, MOVES))


def scripted_moves(made: Sequence[str], legal: Iterable[Move]) -> list[str]:
    """What the script lets come next: nothing once it has ended or been left."""
    if len(made) >= len(MOVES) or not is_on_script(made):
        return []
    return fitting(MOVES[len(made)], legal)


def fitting(scripted: str, legal: Iterable[Move]) -> list[str]:
    return [move.text for move in legal if fnmatchcase(move.text, scripted)]


def open_lessons(moves_made: int) -> range:
    """Those after the learner's last move, up to and including the next task."""
    tasks = [number for number, lesson in enumerate(LESSONS) if lesson.move]
    first = max((task + 1 for task in tasks if MOVES_BEFORE[task] < moves_made), default=0)
    last = min((task for task in tasks if task >= first), default=len(LESSONS) - 1)
    return range(first, last + 1)


def events_until(cue: Cue, events: Sequence[Event]) -> int | None:
    """How many of a move's events it takes to reach the cue."""
    for count, event in enumerate(events, 1):
        is_there = cue.god in (None, event.god) and cue.region in (None, event.region)
        if event.kind == cue.kind and is_there:
            return count
    return None


def facts(lesson: Lesson, state: State, events: Sequence[Event], speaker: Speaker) -> Facts:
    """`events` are those of the last move, as far as they have led to `state`."""
    rules, god = state.rules, GODS.index(LEARNER)
    found: Facts = {
        "winning_vp": state.rules.winning_vp,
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
        "card_cost": rules.card_data[CARD].cost,
        "rival_defence": board.defence(state, plain(GODS.index("slaanesh"), WARRIOR)),
        "amount": flattened(events[-1]).amount,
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
    first, second = state.rules.regions[region].ruin[0]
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
