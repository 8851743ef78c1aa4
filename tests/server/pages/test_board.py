"""What the board's markup shows of a position."""

import random
import re
from collections import Counter
from importlib.resources import files
from xml.etree import ElementTree

import pytest

from citow.content import builtin
from citow.content.ids import GODS, LANGUAGES, REGIONS
from citow.engine import pieces, spaces
from citow.engine.chance import Chance
from citow.engine.constants import CULTIST, NOBLE, NOBODY, SKAVEN, WARPSTONE, WARRIOR
from citow.engine.figures import SHIELDED, SLAIN, Captive, plain
from citow.engine.set_up import table_rules
from citow.engine.state import State
from citow.engine.view import View
from citow.formats.content import content_from_text
from citow.game import Game
from citow.learn.cards import card_motif
from citow.server.pages.board import render_board, render_dial
from citow.server.pages.rendering import ART_VERSION
from citow.text import Speaker
from tests.games import view_of

KHORNE, NURGLE, TZEENTCH, SLAANESH, RAT = range(5)
KISLEV = REGIONS.index("kislev")
ART = {
    f"/static/art/{name}?{ART_VERSION}#{id}"
    for name in ("sprites.svg", "regions.svg")
    for id in re.findall(
        r' id="(.+?)"', (files("citow.server.pages") / "common/static/art" / name).read_text()
    )
}


def bare_table(content=None, **options):
    return State(table_rules(GODS, options, content or builtin()), Chance.seeded(1))


@pytest.fixture
def state():
    return bare_table()


def kislev(state, language="en", reader=NOBODY):
    board = render_board(View(state, reader), Speaker(language, state.rules))
    return ElementTree.fromstring(board).find("g[@data-region='kislev']")


def titles(element, hook):
    return {one.get(hook): one.findtext("title") for one in element.iterfind(f".//*[@{hook}]")}


def numbers(element, name):
    return ["".join(text.itertext()) for text in element.iterfind(f".//g[@class='{name}']/text")]


def pictures(element):
    return {use.get("href") for use in element.iter("use")}


def test_a_region_is_named_in_the_readers_language(state):
    for language, name in [("en", "Troll Country"), ("hu", "Trollvidék")]:
        board = ElementTree.fromstring(render_board(View(state, 0), Speaker(language, state.rules)))
        assert titles(board, "data-region")["troll-country"] == name


def test_resistance_and_pay_show_only_where_they_differ_from_the_value(state):
    badges = ("b-value", "b-resistance", "b-pay")
    assert [numbers(kislev(state), badge) for badge in badges] == [["3"], [], []]
    pieces.place_tokens(state, SKAVEN, KISLEV, 2, "")
    pieces.place_tokens(state, NOBLE, KISLEV, 1, "")
    assert [numbers(kislev(state), badge) for badge in badges] == [["3"], ["1"], ["4"]]


def test_alike_figures_are_one_stack_and_a_different_one_stands_apart(state):
    leper = plain(NURGLE, CULTIST)
    for figure in (leper, leper, leper.bound(SLAANESH, 0), leper.with_mark(SHIELDED)):
        pieces.put(state, figure, KISLEV)
    assert titles(kislev(state), "data-figure") == {
        "nurgle cultist": "Nurgle: 2 cultists.",
        "nurgle shielded cultist": (
            "Nurgle: 1 cultist. Shielded: no opponent can kill it this round."
        ),
        "nurgle controlled cultist": "Nurgle: 1 cultist. Controlled by Slaanesh.",
    }


def test_a_slain_figure_is_shown_but_cannot_be_picked(state):
    pieces.put(state, plain(KHORNE, WARRIOR).with_mark(SLAIN), KISLEV)
    assert list(titles(kislev(state), "data-slain")) == ["khorne warrior"]
    assert titles(kislev(state), "data-figure") == {}


def test_a_blocking_figure_stands_in_its_card_space(state):
    pieces.put(state, plain(TZEENTCH, WARRIOR).blocking(1), KISLEV)
    space = kislev(state).find(".//g[@data-space='1']")
    assert list(titles(space, "data-figure")) == ["tzeentch blocking warrior"]


def test_the_third_card_space_appears_when_it_is_used(state):
    assert list(titles(kislev(state), "data-space")) == ["0", "1"]
    spaces.set_space(state, KISLEV, 2, "doomwheel")
    assert list(titles(kislev(state), "data-space")) == ["0", "1", "2"]


def test_a_space_is_closed_only_to_those_who_cannot_use_it():
    spares_the_rat = "{ name = 'fewer-card-spaces', token = 'skaven', god = 'horned-rat' }"
    due = f"old_world.the-horned-ones-due-revised.effect = [{spares_the_rat}]"
    state = bare_table(content_from_text(due))
    state.track = ("the-horned-ones-due-revised", "")
    state.refresh_global_effects()
    pieces.place_tokens(state, SKAVEN, KISLEV, 1, "")
    assert titles(kislev(state, reader=KHORNE), "data-space") == {
        "0": "Free card space",
        "1": "This card space is closed.",
    }
    assert titles(kislev(state, reader=RAT), "data-space")["1"] == "Free card space"


def test_a_card_tells_its_owner_cost_symbol_and_whether_it_is_cancelled(state):
    spaces.set_space(state, KISLEV, 0, "battle-cry")
    spaces.set_space(state, KISLEV, 1, "changer-of-ways")
    assert titles(kislev(state), "data-card") == {
        "battle-cry": "Battle Cry (Khorne), cost 1. Its text is cancelled.",
        "changer-of-ways": "Changer of Ways (Tzeentch), cost 0. It has a magic symbol.",
    }


def test_a_card_shows_its_captives():
    state = bare_table(cards="morrslieb")
    spaces.set_space(state, KISLEV, 0, "skulltaker")
    state.captives = (Captive(plain(NURGLE, CULTIST), "skulltaker", KISLEV, 0),) * 2
    assert titles(kislev(state), "data-card")["skulltaker"].endswith("Nurgle: 2 cultists.")


def test_a_title_from_a_content_file_stays_text():
    content = builtin().model_dump()
    content["cards"]["dazzle"]["title"]["en"] = '<script>"&'
    state = bare_table(type(builtin()).model_validate(content))
    spaces.set_space(state, KISLEV, 0, "dazzle")
    assert titles(kislev(state), "data-card")["dazzle"].startswith('<script>"& (Tzeentch)')


def test_the_track_counts_each_gods_corruption_and_the_warpstones(state):
    pieces.place_corruption(state, KHORNE, KISLEV, 1)
    pieces.place_corruption(state, NURGLE, KISLEV, 4)
    pieces.place_tokens(state, WARPSTONE, KISLEV, 2, "")
    region = kislev(state)
    assert titles(region, "data-corruption") == {
        "khorne": "Khorne: 1 corruption token",
        "nurgle": "Nurgle: 4 corruption tokens",
    }
    assert numbers(region, "b-track") == ["7/12"]
    assert region.find("use[@class='b-stain god-nurgle']").get("href").endswith("kislev-stain-4")


def test_a_ruin_is_scarred_and_shows_its_prizes_until_they_are_paid(state):
    state.ruins[KISLEV], state.unscored = 4, (KISLEV,)
    assert f"/static/art/regions.svg?{ART_VERSION}#kislev-scars" in pictures(kislev(state))
    assert numbers(kislev(state), "b-ruination") == ["10", "5"]
    state.unscored = ()
    assert numbers(kislev(state), "b-ruination") == []


def test_the_large_dial_shows_every_threat_and_the_small_one_the_next_reward(state):
    state.dial[SLAANESH] = 2
    view, speaker = View(state, NOBODY), Speaker("en", state.rules)
    large = ElementTree.fromstring(render_dial(view, "slaanesh", speaker, large=True))
    small = ElementTree.fromstring(render_dial(view, "slaanesh", speaker))
    threats = [text.text for text in large.iterfind(".//text[@class='d-number']")]
    assert threats == ["4", "8", "11", "16", "19", "24", "27"]
    assert large.find("g[@class='d-step d-now']//text").text == small.findtext("text") == "11"
    assert pictures(small) == {f"/static/art/sprites.svg?{ART_VERSION}#token-noble"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_dial_can_be_drawn_at_every_step(state, language):
    speaker = Speaker(language, state.rules)
    for index, god in enumerate(GODS):
        for state.dial[index] in range(len(builtin().gods[god].dial)):
            for large in (False, True):
                dial = render_dial(View(state, NOBODY), god, speaker, large)
                assert pictures(ElementTree.fromstring(dial)) <= ART


@pytest.mark.parametrize("cards", ["base", "morrslieb"])
def test_every_card_has_a_picture_and_a_deck_hardly_repeats_one(cards):
    rules = bare_table(cards=cards, old_world="mixed").rules
    motifs = {card_motif(card, rules) for card in rules.cards}
    assert {f"/static/art/sprites.svg?{ART_VERSION}#{motif}" for motif in motifs} <= ART
    for deck in rules.decks:
        motifs = {card_motif(card, rules) for card in deck}
        assert len(set(deck)) - len(motifs) <= 1


@pytest.mark.parametrize(("cards", "language"), [("base", "hu"), ("morrslieb", "en")])
def test_through_a_whole_game_the_board_shows_every_living_figure(cards, language):
    game, rng = Game.new(GODS, seed=3, cards=cards, old_world="mixed"), random.Random(3)
    while game.result is None:
        view = view_of(game, game.to_move)
        markup = render_board(view, Speaker(language, view.state.rules))
        board = ElementTree.fromstring(markup)
        own = {f"#{one.get('id')}" for one in board.iterfind(".//*[@id]")}
        assert pictures(board) <= ART | own
        assert "style" not in markup
        for region, figures in zip(
            board.iterfind("g[@data-region]"), view.state.figures, strict=True
        ):
            shown = Counter()
            for stack in region.iterfind(".//g[@data-figure]"):
                shown[stack.get("data-figure")] += int(stack.findtext("text", "1"))
            assert shown == Counter(one.words for one in figures if not one.slain)
        game.play(rng.choice(game.legal_moves()))
