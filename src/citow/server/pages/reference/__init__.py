"""The rules reference: the rules, the cards, the guide to the gods and the player aid."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any, Final, NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup, escape
from starlette.datastructures import QueryParams

from citow.content import Content
from citow.content.ids import BASE_GODS, ENDINGS, GODS, KINDS, PHASES, REGIONS, TOKENS
from citow.content.model import is_reconstructed
from citow.content.variants import is_variant
from citow.engine.chance import Chance
from citow.engine.constants import NOBODY
from citow.engine.rules import Rules
from citow.engine.set_up import FEWEST_GODS, table_rules
from citow.engine.state import State
from citow.engine.view import View
from citow.learn import cards, rulebook, search
from citow.learn.differences import differences, head_start, set_name
from citow.learn.rulebook import OPTION_VALUES, spelt
from citow.server.http.dependencies import CurrentSpeaker, Slow
from citow.server.pages.board import render_board
from citow.server.pages.rendering import render
from citow.server.pages.sets import CurrentSet
from citow.server.pages.table.sheets import CurrentSeenVersion
from citow.text import Speaker

router = APIRouter()

PATHS: Final = {"rules": "/rules"} | {
    page: f"/rules/{page}" for page in ("cards", "gods", "aid", "set")
}
_PARTS: Final = {"aid-pages": "/parts/rules/aid", "found": "/parts/rules/search"}
_TEMPLATES: Final = {path: template for template, path in (PATHS | _PARTS).items()}
RULE_NUMBER: Final = re.compile(rf"\b(?:{'|'.join(rulebook.RULE_IDS)})\b")
QUOTED_LENGTH: Final = 40

Decks = dict[str | None, dict[tuple[str, str], list[cards.GalleryCard]]]


class Reference(NamedTuple):
    """The reference as it reads for one game, for one set, or for this server's content."""

    rules: Rules
    speaker: Speaker
    game: str | None = None
    query: str = ""  # names the game or the set

    @property
    def set_name(self) -> str | None:
        return set_name(self.rules.content, self.speaker)

    def link(self, page: str, anchor: str = "") -> str:
        return PATHS[page] + self.query + (anchor and f"#{anchor}")

    def linked(self, text: str) -> Markup:
        """Each rule number in the text leads to its rule."""
        link = Markup('<a href="{}">{}</a>')
        return _marked(text, lambda name: link.format(self.link("rules", name), name))

    def is_set(self, option: str, value: str) -> bool:
        return spelt(getattr(self.rules.options, option)) == value

    def values(self) -> dict[str, Any]:
        """What all its templates may use."""
        return {
            "reference": self,
            "content": self.rules.content,
            "all_gods": GODS,
            "regions": REGIONS,
            "kinds": KINDS,
            "options": OPTION_VALUES,
            "tokens": [rulebook.token_term(self.speaker, token) for token in TOKENS],
            "chapter_title": rulebook.chapter_title,
            "is_reconstructed": is_reconstructed,
            "is_cost_reconstructed": cards.is_cost_reconstructed,
            "head_start": partial(head_start, self.speaker),
        }


def _marked(text: str, mark: Callable[[str], Markup]) -> Markup:
    return Markup(RULE_NUMBER.sub(lambda number: mark(number[0]), str(escape(text))))


class PageKey(NamedTuple):
    """All that a page of the reference depends on, as plain data for a worker process."""

    page: str
    language: str
    content_json: str
    set_query: str
    query: str = ""
    game: str | None = None
    gods: tuple[str, ...] = GODS
    options_json: str = "{}"


async def answer(
    request: Request, chosen: CurrentSet, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    page = _TEMPLATES[request.scope["path"]]
    query = str(request.query_params) if page.startswith("aid") else ""
    key = PageKey(page, speaker.language, chosen.content.to_json(), chosen.query, query)
    if table := chosen.table:
        options = json.dumps(table.options)
        key = key._replace(game=table.id, gods=tuple(table.seats), options_json=options)
    if page == "found":  # too many and too cheap to keep
        key = key._replace(query=str(request.query_params))
        return HTMLResponse(await slow.run(_html, key))
    return HTMLResponse(await slow.kept(key, lambda: slow.run(_html, key)))


for path in _TEMPLATES:
    router.add_api_route(path, answer)


@router.get("/parts/games/{game_id}/{version}/rules/{name}")
def rule_sheet(seen: CurrentSeenVersion, game_id: str, name: str) -> Response:
    """A rule to read at the table. The rules that it cites open in its place."""
    speaker = seen.speaker
    if name not in rulebook.RULE_IDS:
        raise HTTPException(404, speaker.say("reference.no-rule", id=name[:QUOTED_LENGTH]))
    button = Markup('<button class="cited" data-sheet="rules/{0}">{0}</button>')
    chapter = next(chapter for chapter, names in rulebook.CHAPTERS.items() if name in names)
    return seen.sheet(
        "rule",
        rule=rulebook.rule(speaker, name),
        chapter=rulebook.chapter_title(speaker, chapter),
        siblings={one: rulebook.rule_title(speaker, one) for one in rulebook.CHAPTERS[chapter]},
        cited=lambda text: _marked(text, button.format),
        link=Reference(seen.view.state.rules, speaker, game_id, f"?game={game_id}").link(
            "rules", name
        ),
    )


# The rest runs in a worker process.


def _html(key: PageKey) -> str:
    content, query = Content.from_json(key.content_json), QueryParams(key.query)
    rules = table_rules(key.gods, json.loads(key.options_json), content)
    speaker = Speaker(key.language, rules)
    reference = Reference(rules, speaker, key.game, key.set_query)
    values: dict[str, Any]
    match key.page:
        case "aid-pages":
            return _chosen_aid(query, content, speaker)
        case "aid":
            aid = _aid(reference) if reference.game else _chosen_aid(query, content, speaker)
            values = {"aid": aid, "chosen_gods": _gods_in(query), "query": query}
        case "found":
            values = {"found": search.index_of(rules).search(query.get("q", ""), key.language)}
        case "cards":
            values = {"decks": _decks(cards.gallery(rules, key.language))}
        case "set":
            found = differences(rules, key.language)
            values = {"found": found.in_play() if key.game else found}
        case "gods":
            values = {
                "cards": {card.id: card for card in cards.gallery(rules, key.language)},
                "key_cards": rulebook.KEY_CARDS,
                "pace": rulebook.pace,
                "is_corrected": is_variant(content),
            }
        case _:
            values = _rules_values(rules, speaker)
    return render(f"reference/{key.page}", speaker, page=key.page, **reference.values(), **values)


def _rules_values(rules: Rules, speaker: Speaker) -> dict[str, Any]:
    return {
        "chapters": {
            chapter: [rulebook.rule(speaker, name) for name in names]
            for chapter, names in rulebook.CHAPTERS.items()
        },
        "has_reconstructed_costs": any(
            cards.is_cost_reconstructed(sheet.follower(kind))
            for sheet in rules.sheets
            for kind in KINDS
        ),
        "tables": rulebook.TABLES,
        "empty_board": render_board(View(State(rules, Chance("")), NOBODY), speaker),
        "phases": PHASES,
        "facts": rulebook.facts(speaker),
        "rulings": [rulebook.ruling(speaker, name) for name in rulebook.CARDS_RULED_ON],
        "glossary": rulebook.glossary(speaker),
    }


def _decks(gallery: list[cards.GalleryCard]) -> Decks:
    """By god, and then by set and deck."""
    decks: Decks = {god: {} for god in (*GODS, None)}
    for card in gallery:
        decks[card.god].setdefault((card.set, card.deck), []).append(card)
    return decks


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
    return _aid(Reference(rules, Speaker(speaker.language, rules)))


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


def _aid(reference: Reference) -> Markup:
    return render(
        "reference/aid-pages",
        reference.speaker,
        **reference.values(),
        phases=PHASES,
        endings=ENDINGS,
        lines=rulebook.aid_lines(reference.rules, reference.speaker),
        facts=rulebook.aid_facts(reference.rules, reference.speaker),
    )
