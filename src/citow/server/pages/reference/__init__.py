"""The rules reference: the rules, the cards, the guide to the gods and the player aid."""

import re
from collections.abc import Callable
from typing import Any, Final, NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response
from markupsafe import Markup, escape
from starlette.datastructures import QueryParams

from citow.content import Content, builtin
from citow.content.ids import BASE_GODS, GODS, KINDS, PHASES, REGIONS, TOKENS
from citow.content.model import is_reconstructed
from citow.engine.chance import Chance
from citow.engine.constants import NOBODY
from citow.engine.rules import Rules
from citow.engine.set_up import FEWEST_GODS, table_rules
from citow.engine.state import State
from citow.engine.view import View
from citow.learn import cards, glossary, rulebook, search
from citow.learn.rulebook import OPTION_VALUES, spelt
from citow.server.errors import TableError
from citow.server.http.dependencies import CurrentSpeaker, CurrentTables
from citow.server.pages.board import render_board
from citow.server.pages.faces import Face
from citow.server.pages.rendering import apologise, render, respond
from citow.server.pages.table.sheets import CurrentReading
from citow.server.tables.service import Tables
from citow.text import Speaker

router = APIRouter()

PATHS: Final = {"rules": "/rules", **{page: f"/rules/{page}" for page in ("cards", "gods", "aid")}}
RULE_NUMBER: Final = re.compile(rf"\b(?:{'|'.join(rulebook.RULE_IDS)})\b")
QUOTED_LENGTH: Final = 40


class Book(NamedTuple):
    """The reference as it reads for one game, or without one for this server's content."""

    rules: Rules
    speaker: Speaker
    game: str | None = None

    def link(self, page: str, anchor: str = "") -> str:
        return PATHS[page] + (f"?game={self.game}" if self.game else "") + (anchor and f"#{anchor}")

    def linked(self, text: str) -> Markup:
        """Each rule number in the text leads to its rule."""
        link = Markup('<a href="{}">{}</a>')
        return _marked(text, lambda name: link.format(self.link("rules", name), name))

    def is_set(self, option: str, value: str) -> bool:
        return spelt(getattr(self.rules.options, option)) == value

    def values(self) -> dict[str, Any]:
        """What all its templates may use."""
        return {
            "book": self,
            "content": self.rules.content,
            "all_gods": GODS,
            "regions": REGIONS,
            "kinds": KINDS,
            "options": OPTION_VALUES,
            "tokens": [glossary.token_term(self.speaker, token) for token in TOKENS],
            "chapter_title": rulebook.chapter_title,
            "is_reconstructed": is_reconstructed,
        }


def _marked(text: str, mark: Callable[[str], Markup]) -> Markup:
    return Markup(RULE_NUMBER.sub(lambda number: mark(number[0]), str(escape(text))))


def _book(tables: Tables, speaker: Speaker, game: str | None) -> Book:
    if game is None:
        rules = table_rules(GODS, {}, tables.content)
        return Book(rules, Speaker(speaker.language, rules))
    reader = tables.reader(game)
    rules = tables.view(reader).state.rules
    return Book(rules, Speaker(speaker.language, rules), reader.table.id)


def _page(
    name: str,
    values_of: Callable[[Book], dict[str, Any]],
    tables: Tables,
    speaker: Speaker,
    game: str | None,
) -> Response:
    try:
        book = _book(tables, speaker, game)
    except TableError as error:
        return apologise(error, speaker)
    return respond(f"reference/{name}", book.speaker, page=name, **book.values(), **values_of(book))


@router.get(PATHS["rules"])
def rules_page(tables: CurrentTables, speaker: CurrentSpeaker, game: str | None = None) -> Response:
    def values_of(book: Book) -> dict[str, Any]:
        return {
            "chapters": {
                chapter: [rulebook.rule(book.speaker, name) for name in names]
                for chapter, names in rulebook.CHAPTERS.items()
            },
            "tables": rulebook.TABLES,
            "empty_board": render_board(View(State(book.rules, Chance("")), NOBODY), book.speaker),
            "phases": PHASES,
            "facts": rulebook.facts(book.speaker),
            "rulings": [glossary.ruling(book.speaker, name) for name in glossary.CARDS_RULED_ON],
            "glossary": glossary.glossary(book.speaker),
        }

    return _page("rules", values_of, tables, speaker, game)


def _shown_cards(book: Book) -> dict[str, tuple[cards.Exhibit, Face]]:
    return {
        one.id: (one, Face(one.id, one.rules, one.speaker))
        for one in cards.exhibits(book.rules, book.speaker.language)
    }


@router.get(PATHS["cards"])
def cards_page(tables: CurrentTables, speaker: CurrentSpeaker, game: str | None = None) -> Response:
    def values_of(book: Book) -> dict[str, Any]:
        decks: dict[str | None, dict[tuple[str, str], list[tuple[cards.Exhibit, Face]]]]
        decks = {god: {} for god in (*GODS, None)}
        for one, face in _shown_cards(book).values():
            decks[one.god].setdefault((one.set, one.deck), []).append((one, face))
        return {"decks": decks}

    return _page("cards", values_of, tables, speaker, game)


@router.get(PATHS["gods"])
def gods_page(tables: CurrentTables, speaker: CurrentSpeaker, game: str | None = None) -> Response:
    def values_of(book: Book) -> dict[str, Any]:
        return {
            "cards": _shown_cards(book),
            "key_cards": rulebook.KEY_CARDS,
            "pace": rulebook.pace,
            "is_corrected": book.rules.content != builtin(),
        }

    return _page("gods", values_of, tables, speaker, game)


@router.get(PATHS["aid"])
def aid_page(
    request: Request, tables: CurrentTables, speaker: CurrentSpeaker, game: str | None = None
) -> Response:
    query = request.query_params

    def values_of(book: Book) -> dict[str, Any]:
        return {
            "aid": _aid(book) if book.game else _chosen_aid(query, tables.content, speaker),
            "chosen_gods": _gods_in(query),
            "query": query,
        }

    return _page("aid", values_of, tables, speaker, game)


@router.get("/parts/rules/aid")
def aid_part(request: Request, tables: CurrentTables, speaker: CurrentSpeaker) -> Response:
    pages = _chosen_aid(request.query_params, tables.content, speaker)
    return Response(pages, media_type="text/html")


def _gods_in(query: QueryParams) -> list[str]:
    if "gods" not in query:
        return list(BASE_GODS)
    return list(dict.fromkeys(filter(None, ",".join(query.getlist("gods")).split(","))))


def _chosen_aid(query: QueryParams, content: Content, speaker: Speaker) -> Markup:
    """The aid for the table that a query describes, or why there can be no such table."""
    if mistake := _mistake_in(query, speaker):
        return render("reference/no-aid", speaker, mistake=mistake)
    options = {name: values[query[name]] for name, values in OPTION_VALUES.items() if name in query}
    rules = table_rules(_gods_in(query), options, content)
    return _aid(Book(rules, Speaker(speaker.language, rules)))


def _mistake_in(query: QueryParams, speaker: Speaker) -> str | None:
    gods = _gods_in(query)
    for god in gods:
        if god not in GODS:
            return speaker.say("aid.unknown-god", given=god[:QUOTED_LENGTH], known=GODS)
    for name, values in OPTION_VALUES.items():
        if name in query and query[name] not in values:
            given = query[name][:QUOTED_LENGTH]
            return speaker.say("aid.unknown-value", option=name, given=given, known=list(values))
    return speaker.say("aid.too-few", count=FEWEST_GODS) if len(gods) < FEWEST_GODS else None


def _aid(book: Book) -> Markup:
    return render(
        "reference/aid-pages",
        book.speaker,
        **book.values(),
        phases=PHASES,
        endings=rulebook.ENDINGS,
        lines=rulebook.aid_lines(book.rules, book.speaker),
        facts=rulebook.aid_facts(book.rules, book.speaker),
    )


@router.get("/parts/rules/index")
def search_index(
    tables: CurrentTables, speaker: CurrentSpeaker, game: str | None = None
) -> Response:
    book = _book(tables, speaker, game)
    entries = search.entries(book.rules, speaker.language)
    return respond("reference/index", book.speaker, book=book, entries=entries)


@router.get("/parts/games/{game_id}/{version}/rules/{name}")
def rule_sheet(reading: CurrentReading, game_id: str, name: str) -> Response:
    """A rule to read at the table. The rules that it cites open in its place."""
    speaker = reading.speaker
    if name not in rulebook.RULE_IDS:
        raise HTTPException(404, speaker.say("reference.no-rule", id=name[:QUOTED_LENGTH]))
    button = Markup('<button class="cited" data-sheet="rules/{0}">{0}</button>')
    chapter = next(chapter for chapter, names in rulebook.CHAPTERS.items() if name in names)
    return reading.sheet(
        "rule",
        rule=rulebook.rule(speaker, name),
        chapter=rulebook.chapter_title(speaker, chapter),
        siblings={one: rulebook.rule_title(speaker, one) for one in rulebook.CHAPTERS[chapter]},
        cited=lambda text: _marked(text, button.format),
        link=Book(reading.view.state.rules, speaker, game_id).link("rules", name),
    )
