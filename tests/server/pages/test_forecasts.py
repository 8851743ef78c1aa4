"""The forecast's routes: marks, previews, sheets and the reasons for what cannot be picked."""

import re
from itertools import islice
from xml.etree import ElementTree

import pytest

from citow.analysis.forecast import forecast_round, gains_of
from citow.content.ids import GODS, KINDS, LANGUAGES, REGIONS
from citow.server.pages.table import prompt
from citow.server.pages.table.prompt import reasons, steps
from citow.text import Speaker, percent
from tests.browser.games import first_turn, game_where, humans, positions
from tests.games import view_of
from tests.servers import bearer


@pytest.fixture
def read(client, tables):
    """Seats a game, and gives a way to ask about it as one of its gods."""

    def seat(game):
        table = humans(tables, game)

        def ask(path, god=game.to_move, language="en", **params):
            headers = bearer(table.tokens.get(god)) | {"accept-language": language}
            return client.get(f"/parts/games/{table.id}/1/{path}", headers=headers, params=params)

        return ask

    return seat


def marks_of(ask, **reader):
    parts = ask("../update", **reader).json()["parts"]
    return {region: parts[f"marks-{region}"] for region in REGIONS}


def labels(marks):
    return [title.text for title in ElementTree.fromstring(f"<g>{marks}</g>").iter("title")]


def test_a_preview_has_the_marks_that_the_move_then_leaves(read):
    game, move = first_turn(), "summon cultist kislev"
    preview = read(game)("preview", move=move).json()
    game.play(move)
    assert preview["marks"] == {"kislev": marks_of(read(game), god=None)["kislev"]}
    assert labels(preview["marks"]["kislev"])[-1].startswith(
        "Nobody would dominate: the best sum, 1,"
    )
    assert "Khorne: domination" in preview["note"]


def test_only_a_move_that_gains_something_gets_a_badge(read):
    def can_take_norsca(view):
        return (
            view.prompt.kind == "turn"
            and any(one.god == view.god for one in view.state.figures[0])
            and len(view.state.figures[0]) == 1
            and not any(view.state.spaces[0])
            and view.state.round == 1
        )

    ask = read(game_where(can_take_norsca))
    badges = ask("gains", move=["summon cultist norsca", "summon cultist troll-country"]).json()
    assert "icon-vp" in badges["summon cultist norsca"]
    assert badges["summon cultist troll-country"] == ""


def test_a_move_that_is_not_the_readers_previews_nothing(read):
    ask = read(first_turn())
    for god, move in [("nurgle", "pass"), (None, "pass"), ("khorne", "<b>nonsense")]:
        assert ask("preview", god, move=move).json() == {"marks": {}, "note": ""}
        assert ask("gains", god, move=move).json() == {}
    assert ask("unavailable", "nurgle").json() == {}
    assert ask("gains", move=["pass"] * 10).status_code == 422


def test_the_end_phase_has_no_forecast(read):
    ask = read(game_where(lambda view: view.state.phase == "end"))
    assert marks_of(ask) == dict.fromkeys(REGIONS, "")
    assert "The forecast returns with the next round" in ask("forecast").text
    assert "as things stand" not in ask("regions/kislev").text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_regions_sheet_gives_the_verdict_of_its_marks(read, language):
    game = game_where(lambda view: view.state.unscored == () and view.state.round == 4, GODS)
    ask = read(game)
    marks = marks_of(ask, language=language)
    assert ask("forecast", language=language).is_success
    verdicts = 0
    for region in REGIONS:
        sheet = ask(f"regions/{region}", language=language).text
        for mark in ElementTree.fromstring(f"<g>{marks[region]}</g>"):
            if mark.get("class").split()[1] in ("b-dominated", "b-short", "b-ruin", "b-coming"):
                assert mark.findtext("title") in sheet
                verdicts += 1
    assert verdicts > len(REGIONS)


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "<1%"), (0.5, "50%"), (0.999, ">99%"), (1, "100%")]
)
def test_rounding_makes_no_chance_impossible_or_certain(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize("cards", ["base", "morrslieb"])
def test_each_follower_card_and_region_can_be_picked_or_has_a_reason(cards):
    for index, game in enumerate(positions(GODS, range(1), cards=cards, old_world="mixed")):
        view = view_of(game, game.to_move)
        speaker = Speaker(LANGUAGES[index % 2], view.state.rules)
        offered = steps(view, speaker)
        tray = {*map(prompt.in_reserve, KINDS), *map(prompt.in_tray, view.hand)}
        regions = set(map(prompt.in_region, range(len(REGIONS))))
        for step in (offered[0], offered[index % len(offered)]):
            lit = {answer.target for answer in step.answers + offered[0].answers}
            refused = reasons(view, step.name, speaker)
            assert all(refused.values())
            assert not lit & set(refused)
            assert tray | (regions if lit & regions else set()) <= lit | set(refused)
            assert not any("“summon" in why or "“play" in why for why in refused.values())


def test_a_figure_that_the_hits_cannot_kill_says_how_many_it_takes():
    def has_a_tough_enemy(view):
        return view.prompt.kind == "assign-hits" and "takes" in str(
            reasons(view, "", Speaker("en"))
        )

    game = game_where(has_a_tough_enemy, GODS)
    view = view_of(game, game.to_move)
    refused = reasons(view, "", Speaker("en"))
    selector = next(selector for selector, why in refused.items() if "takes" in why)
    with pytest.raises(ValueError, match="takes") as refusal:
        game.play("kill " + selector.split('"')[-2])
    assert refused[selector] in str(refusal.value)


def test_a_prompt_names_its_rule_and_a_cards_sheet_leads_to_the_gallery(read, client):
    game = first_turn()
    view, ask = view_of(game, "khorne"), read(game)
    rules = {step.name: step.rule for step in steps(view, Speaker("en", view.state.rules))}
    assert [rules[name] for name in ("", "pass", "cultist", view.hand[0])] == [
        "U1",
        "U2",
        "U4",
        "U5",
    ]
    page, anchor = re.search(
        r'href="(/rules/cards.*?)#(.*?)"', ask(f"cards/{view.hand[0]}").text
    ).groups()
    assert f'id="{anchor}"' in client.get(page).text


@pytest.mark.parametrize("cards", ["base", "morrslieb"])
def test_a_moves_gains_are_the_difference_between_the_full_forecasts(cards):
    gaining = 0
    for game in islice(positions(GODS, range(1), cards=cards, old_world="mixed"), 0, None, 4):
        view, god = view_of(game, game.to_move), str(game.to_move)
        moves, expected = view.moves[::7], {}
        if before := forecast_round(view):
            for move in moves:
                after = forecast_round(view, move)
                counters = after.counters[god] - before.counters[god]
                expected[move.text] = after.vp[god] - before.vp[god], counters
        assert gains_of(view, moves) == expected
        gaining += any(map(any, expected.values()))
    assert gaining
