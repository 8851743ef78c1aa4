"""What pages need of a set: which one an address asks for, and how it differs."""

import json
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlencode

from fastapi import Depends, Query
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool

from citow.content import Content
from citow.content.variants import is_variant
from citow.engine.set_up import table_rules
from citow.learn.differences import differences, set_name
from citow.server.http.dependencies import CurrentTables
from citow.server.jobs.slow_requests import SlowRequests
from citow.server.model import Table
from citow.server.pages.rendering import render
from citow.server.tables.service import Tables
from citow.text import Speaker


class ChosenSet(NamedTuple):
    """That of `?game=ID` or `?set=ID`, or else the server's own."""

    content: Content
    query: str = ""  # asks for it again, in a link
    table: Table | None = None


def _chosen(
    tables: CurrentTables,
    game: str | None = None,
    set_id: Annotated[str | None, Query(alias="set")] = None,
) -> ChosenSet:
    if game is not None:
        table = tables.store.table(game)
        return ChosenSet(tables.content_at(table), f"?{urlencode({'game': game})}", table)
    query = f"?{urlencode({'set': set_id})}" if set_id else ""
    return ChosenSet(tables.content_of(set_id or None), query)


CurrentSet = Annotated[ChosenSet, Depends(_chosen)]


def offered_sets(tables: Tables, set_id: str, speaker: Speaker) -> dict[str, str]:
    """The names of the server's own content and of this set, for a form to choose from."""
    return {
        one: set_name(tables.content_of(one or None), speaker) or speaker.say("sets.built-in")
        for one in ("", set_id)
    }


async def differences_at(table: Table, tables: Tables, slow: SlowRequests, language: str) -> Markup:
    """How this game differs from the built-in one. Empty unless it has a set."""
    content = await run_in_threadpool(tables.content_at, table)
    if not is_variant(content):
        return Markup()
    given = content.to_json(), tuple(table.seats), json.dumps(table.options), language
    return Markup(await slow.kept(given, lambda: slow.run(_differences_html, *given)))


def _differences_html(
    content_json: str, gods: Iterable[str], options_json: str, language: str
) -> str:
    options: Mapping[str, Any] = json.loads(options_json)
    rules = table_rules(gods, options, Content.from_json(content_json))
    found = differences(rules, language).in_play()
    return render("reference/differences", Speaker(language, rules), found=found)
