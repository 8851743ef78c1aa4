"""The pages around the table: home, set-up and the invitation."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.resources import files
from typing import Annotated

from fastapi import APIRouter, Query, Response
from starlette.concurrency import run_in_threadpool

from citow.content.ids import BASE_GODS, GODS, KINDS, THE_RAT, GodId
from citow.content.model import is_reconstructed
from citow.engine.set_up import FEWEST_GODS, table_rules
from citow.learn.cards import is_cost_reconstructed
from citow.learn.differences import set_name
from citow.learn.rulebook import OPTION_VALUES
from citow.server.errors import NotFound
from citow.server.http.dependencies import CurrentSpeaker, CurrentTables, Slow
from citow.server.model import Table
from citow.server.pages.phones import OfferedWifi
from citow.server.pages.rendering import level_choices, respond
from citow.server.pages.sets import CurrentSet, differences_at, offered_sets
from citow.server.tables.service import Tables
from citow.text import Speaker

router = APIRouter()

MOST_GAMES_LISTED = 60
USUAL_BOT = "normal"

ListedGames = Annotated[list[str], Query(max_length=MOST_GAMES_LISTED)]


def known_tables(tables: Tables, game_ids: Iterable[str]) -> Iterator[Table]:
    """A browser may remember games that the server no longer has."""
    for game_id in game_ids:
        with suppress(NotFound):
            yield tables.reader(game_id).table


@router.get("/")
def home(tables: CurrentTables, speaker: CurrentSpeaker, slow: Slow, wifi: OfferedWifi) -> Response:
    slow.warm_up()
    return respond(
        "lobby/home",
        speaker,
        rivals={god: [other for other in BASE_GODS if other != god] for god in GODS},
        usual_bot=USUAL_BOT,
        set_name=set_name(tables.content, speaker),
        most_games=MOST_GAMES_LISTED,
        offers_wifi=wifi is not None,
    )


@router.get("/parts/rematches")
def rematches(tables: CurrentTables, game: ListedGames) -> dict[str, str]:
    """The rematch of each of these games that has one."""
    return {table.id: table.rematch for table in known_tables(tables, game) if table.rematch}


@router.get("/new")
def set_up(
    tables: CurrentTables,
    speaker: CurrentSpeaker,
    friends: bool = False,
    set_id: Annotated[str, Query(alias="set")] = "",
) -> Response:
    others = dict.fromkeys(BASE_GODS, "open" if friends else USUAL_BOT)
    players = {
        "human": speaker.say("set-up.here"),
        "open": speaker.say("set-up.invited"),
        **level_choices(speaker),
        "": speaker.say("set-up.nobody"),
    }
    seats = {**others, GODS[0]: "human", THE_RAT: ""}
    return set_up_page("lobby/set-up", tables, speaker, set_id, seats=seats, players=players)


def set_up_page(
    template: str, tables: Tables, speaker: Speaker, set_id: str, **values: object
) -> Response:
    return respond(
        template,
        speaker,
        sets=offered_sets(tables, set_id, speaker),
        options=OPTION_VALUES,
        fewest_seats=FEWEST_GODS,
        the_rat=THE_RAT,
        usual_bot=USUAL_BOT,
        **values,
    )


@router.get("/parts/reconstructions")
def reconstructions(
    chosen: CurrentSet,
    speaker: CurrentSpeaker,
    god: Annotated[list[GodId], Query()],
    cards: str,
    old_world: str,
) -> Response:
    rules = table_rules(god, {"cards": cards, "old_world": old_world}, chosen.content)
    speaker, sheets = Speaker(speaker.language, rules), rules.content.gods.items()
    every_card = rules.content.every_card.items()
    counts = {
        "titles": len(rules.cards),
        "reconstructed": sum(is_reconstructed(card.grade) for card in rules.cards.values()),
        "ruled": sum(bool(speaker.rulings(card)) for card in rules.cards),
        "dials": [name for name, one in sheets if name in god and is_reconstructed(one.dial_grade)],
        "costs": [
            speaker.translated(follower.title)
            for name, sheet in sheets
            for follower in map(sheet.follower, KINDS)
            if name in god and is_cost_reconstructed(follower)
        ],
        "left_out": sum(bool(card.new) for name, card in every_card if name not in rules.cards),
    }
    name = set_name(rules.content, speaker)
    values = {"counts": counts, "set_name": name, "query": chosen.query}
    return respond("lobby/reconstructions", speaker, **values)


@router.get("/join/{game_id}")
async def join(
    game_id: str, tables: CurrentTables, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    table = (await run_in_threadpool(tables.reader, game_id)).table
    name = set_name(await run_in_threadpool(tables.content_at, table), speaker)
    found = await differences_at(table, tables, slow, speaker.language)
    return respond("lobby/join", speaker, table=table, set_name=name, differences=found)


@router.get("/sw.js")
def service_worker() -> Response:
    """A service worker governs only the paths below its own, so it cannot stay under /static."""
    script = files(__name__).joinpath("static/sw.js").read_bytes()
    return Response(script, media_type="text/javascript")
