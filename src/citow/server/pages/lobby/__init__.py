"""The pages around the table: home, set-up and the invitation."""

import time
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from typing import Annotated, NamedTuple

from babel.dates import format_timedelta
from fastapi import APIRouter, Query, Response

from citow.bots import LEVELS
from citow.content import Content
from citow.content.ids import BASE_GODS, GODS, THE_RAT, GodId
from citow.content.model import is_reconstructed
from citow.engine.set_up import FEWEST_GODS, table_rules
from citow.learn.rulebook import OPTION_VALUES
from citow.server.errors import NotFound, TableError
from citow.server.http.dependencies import CurrentSpeaker, CurrentTables, Slow
from citow.server.model import Table
from citow.server.pages.rendering import apologise, respond
from citow.text import Speaker

router = APIRouter()

MOST_GAMES_LISTED = 60
USUAL_BOT = "normal"


class ReconstructionCount(NamedTuple):
    titles: int
    reconstructed: int
    ruled: int
    dials: list[str]


def count_reconstructions(
    content: Content, gods: Sequence[str], speaker: Speaker, cards: str, old_world: str
) -> ReconstructionCount:
    rules = table_rules(gods, {"cards": cards, "old_world": old_world}, content)
    its_speaker = Speaker(speaker.language, rules)
    return ReconstructionCount(
        titles=len(rules.cards),
        reconstructed=sum(is_reconstructed(card.grade) for card in rules.cards.values()),
        ruled=sum(bool(its_speaker.rulings(card)) for card in rules.cards),
        dials=[
            god
            for god, sheet in content.gods.items()
            if god in gods and is_reconstructed(sheet.dial_grade)
        ],
    )


class ListedGame(NamedTuple):
    table: Table
    held: list[str]
    is_awaiting: bool
    status: str
    age: str


@router.get("/")
def home(speaker: CurrentSpeaker, slow: Slow) -> Response:
    slow.warm_up()
    quick_games = {god: {**dict.fromkeys(BASE_GODS, USUAL_BOT), god: "human"} for god in GODS}
    return respond("lobby/home", speaker, quick_games=quick_games, most_games=MOST_GAMES_LISTED)


@router.get("/parts/games")
def games(
    tables: CurrentTables,
    speaker: CurrentSpeaker,
    game: Annotated[list[str], Query(max_length=MOST_GAMES_LISTED)],
) -> Response:
    """Each `game` is an id and the gods held there, with commas. It shows only what is public."""
    listed = []
    for game_id, *held in (one.split(",") for one in game):
        with suppress(NotFound):
            listed.append(_listed(tables.reader(game_id).table, held, speaker))
    listed.sort(key=lambda g: (not g.is_awaiting, bool(g.table.result), -g.table.updated_at))
    return respond("lobby/games", speaker, games=listed)


@router.get("/parts/rematches")
def rematches(
    tables: CurrentTables, game: Annotated[list[str], Query(max_length=MOST_GAMES_LISTED)]
) -> dict[str, str]:
    """The rematch of each of these games that has one."""
    found = {}
    for game_id in game:
        with suppress(NotFound):
            if rematch := tables.reader(game_id).table.rematch:
                found[game_id] = rematch
    return found


def _listed(table: Table, held: list[str], speaker: Speaker) -> ListedGame:
    is_awaiting = any(table.awaits(god) for god in held)
    if table.result is None:
        key = "home.status.yours" if is_awaiting else "home.status.waiting"
        status = speaker.say(key, god=table.to_move)
    else:
        winners = table.result.winners
        status = speaker.say("end.winners", gods=winners, count=len(winners))
    minutes = max(1, int(time.time() - table.updated_at) // 60)
    age = format_timedelta(-60 * minutes, add_direction=True, locale=speaker.language)
    return ListedGame(table, held, is_awaiting, status, age)


@router.get("/new")
def set_up(speaker: CurrentSpeaker, friends: bool = False) -> Response:
    others = dict.fromkeys(BASE_GODS, "open" if friends else USUAL_BOT)
    players = {
        "human": speaker.say("set-up.here"),
        "open": speaker.say("set-up.invited"),
        **{level: speaker.say(f"player.bot.{level}") for level in LEVELS},
        "": speaker.say("set-up.nobody"),
    }
    return respond(
        "lobby/set-up",
        speaker,
        seats={**others, GODS[0]: "human", THE_RAT: ""},
        players=players,
        options=OPTION_VALUES,
        fewest_seats=FEWEST_GODS,
        the_rat=THE_RAT,
    )


@router.get("/parts/reconstructions")
def reconstructions(
    tables: CurrentTables,
    speaker: CurrentSpeaker,
    god: Annotated[list[GodId], Query()],
    cards: str,
    old_world: str,
) -> Response:
    counts = count_reconstructions(tables.content, god, speaker, cards=cards, old_world=old_world)
    return respond("lobby/reconstructions", speaker, counts=counts)


@router.get("/join/{game_id}")
def join(game_id: str, tables: CurrentTables, speaker: CurrentSpeaker) -> Response:
    try:
        table = tables.reader(game_id).table
    except TableError as error:
        return apologise(error, speaker)
    return respond("lobby/join", speaker, table=table)


@router.get("/sw.js")
def service_worker() -> Response:
    """A service worker governs only the paths below its own, so it cannot stay under /static."""
    script = files(__name__).joinpath("static/sw.js").read_bytes()
    return Response(script, media_type="text/javascript")
