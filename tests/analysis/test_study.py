import pickle
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from citow.analysis.findings import Findings
from citow.analysis.simulation import Plan, Record, play_game
from citow.analysis.study import NORMAL_AND_HARD, Study, Summary
from citow.content.ids import LANGUAGES
from citow.formats.content import content_from_text
from citow.lab.report import as_tables, write_report
from citow.text import Speaker
from tests.lab.commands import SEATS

PLAN = Plan(SEATS, seed=1)


@pytest.fixture
def changed():
    content = content_from_text("""
        cards.blood-frenzy.cost = 3
        cards.soporific-musk.cost = 9
        cards.influenza = { title.en = "Flu", grade = "D" }
        gods = { nurgle.dial_grade = "D", slaanesh.power = 9, khorne.power = 9 }
    """)
    return replace(PLAN, content=content)


def record(ending="dial", winners=(), rounds=5, vp=10, uses=(), acted=()):
    earned, dial = {god: Counter(ruin=vp) for god in SEATS}, dict.fromkeys(SEATS, vp)
    return Record(ending, winners, rounds, 100, earned, dial, Counter(uses), frozenset(acted))


def test_another_seed_or_number_is_another_game():
    first = play_game(PLAN, 1)
    assert first == play_game(PLAN, 1) != play_game(PLAN, 2)
    assert play_game(Plan(SEATS, seed=2), 0) != first


def test_a_shared_win_counts_for_each_and_a_card_once_a_game():
    summary, played = Summary(PLAN), {"blood-frenzy": 3}
    summary.add(record("dial", ("khorne", "nurgle"), 5, 10, played, played))
    summary.add(record("old-world", (), 8, 15, played))
    found = summary.to_dict()
    assert found["wins"] == {"khorne": 1, "nurgle": 1, "tzeentch": 0}
    assert found["wins_by_ending"]["nurgle"] == {"dial": 1, "vp": 0, "ruin": 0, "old-world": 0}
    assert found["endings"] == {"dial": 1, "vp": 0, "ruin": 0, "old-world": 1}
    assert (found["mean_rounds"], found["mean_vp"]["khorne"]) == (6.5, 12.5)
    card = found["cards"]["blood-frenzy"]
    assert (card["uses"], card["games"], card["acted"], card["wins"]) == (6, 2, 1, 1)


def test_a_difference_is_the_second_less_the_first_and_pairing_narrows_it():
    study = Study([PLAN, PLAN])
    for number in range(100):
        first = record(winners=("khorne" if number < 50 else "nurgle",), rounds=number)
        second = record(winners=("khorne" if number < 60 else "nurgle",), rounds=number + 1)
        study.add((first, second))
    found = study.to_dict()["differences"]
    assert (found["wins"]["khorne"]["difference"], found["wins"]["nurgle"]["difference"]) == (
        0.1,
        -0.1,
    )
    assert found["wins"]["khorne"]["interval"] == (0.0343, 0.1618)  # unpaired, it would hold 0
    assert found["mean_rounds"] == {"difference": 1, "interval": (1, 1)}


def test_a_study_keeps_totals_and_no_games():
    def weight():
        kept = [vars(one) | {"_plan": 0, "_rules": 0} for one in study._summaries]
        return len(pickle.dumps([kept, vars(study) | {"plans": 0, "_summaries": 0}]))

    study, deal = Study([PLAN, PLAN]), (play_game(PLAN, 0), play_game(PLAN, 1))
    weights = []
    for _ in range(2):
        for _ in range(1000):
            study.add(deal)
        weights.append(weight())
    assert weights[1] - weights[0] < 200


@pytest.mark.parametrize(
    ("think_ms", "iterations", "is_timed"), [(None, None, True), (9, 9, True), (None, 9, False)]
)
def test_only_iterations_alone_take_the_clock_out_of_hard(think_ms, iterations, is_timed):
    seats = dict.fromkeys(("khorne", "nurgle", "tzeentch"), "hard")
    assert Plan(seats, 0, think_ms=think_ms, iterations=iterations).is_timed == is_timed


def test_progress_is_split_by_source_and_by_games_won_and_lost():
    summary = Summary(PLAN)
    summary.add(record(winners=("khorne",), rounds=4, vp=8))
    summary.add(record(rounds=6, vp=3))
    progress = summary.to_dict()["progress"]
    assert [one["dial_pace"] for one in progress["khorne"].values()] == [1.1, 2, 0.5]
    assert [one["vp_by_source"]["ruin"] for one in progress["khorne"].values()] == [5.5, 8, 3]
    assert progress["nurgle"]["won"] is None


def test_the_sources_of_a_real_game_leave_nothing_over():
    earned = play_game(PLAN, 0).earned
    assert sum(earned.values(), Counter()).keys() >= {"domination", "dial"}
    assert {points["start"] for points in earned.values()} == {0}


def test_house_rules_count_as_a_source_and_as_what_a_result_rests_on():
    content = content_from_text("""
        gods.khorne = { starting_vp = 7, starting_upgrades = ["bloodthirster"] }
        gods.nurgle = { dial_grade = "D", warrior.grade = "D" }
        upgrades.base.bloodthirster.grade = "D"
    """)
    study = Study([replace(PLAN, content=content)])
    study.add((play_game(study.plans[0], 0),))
    found = study.to_dict()
    assert found["progress"]["khorne"]["all"]["vp_by_source"]["start"] == 7
    assert found["rests_on"]["reconstructed_cards"]["bloodthirster"] == 1
    dials, followers = Findings(found, study.plans, "en").reconstructed_sheets()
    assert "Nurgle" in dials and "Plaguebearer" in followers


def test_only_what_plays_differently_at_the_table_is_a_change(changed):
    assert changed.changes_from(PLAN) == ["blood-frenzy", "khorne"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_findings_name_the_change_its_cause_and_what_they_rest_on(changed, language):
    plans = [PLAN, changed, PLAN]
    study = Study(plans)
    for number in range(100):
        first = record(winners=("khorne" if number < 50 else "nurgle",))
        winner = "khorne" if number < 70 else "nurgle" if number < 98 else "tzeentch"
        study.add((first, record(winners=(winner,), vp=12, uses=["influenza"]), first))
    findings = Findings(study.to_dict(), plans, language)
    (second, third), say = findings.others, findings.first.speaker.say
    assert findings.verdict(second) == [
        say("findings.verdict.more", god="khorne", before="50%", after="70%"),
        say("findings.verdict.less", god="nurgle", before="50%", after="28%"),
    ]
    assert findings.caveats(second) == [
        say("findings.doubt", god="tzeentch", before="0%", after="2%", games=770),
        say("findings.seldom", cards=f"{second.title('blood-frenzy')} (0%)"),
        say("findings.untested", parts=[second.title("soporific-musk"), "Slaanesh"]),
    ]
    assert findings.caveats(third) == []
    assert findings.verdict(third) == [say("findings.verdict.alike")]
    assert list(findings.causes(second, "khorne")) == [
        say("findings.gain.ruin", amount=findings.number(2)),
        say("findings.gain.steps", amount=findings.number(2)),
    ]
    assert findings.reconstructed_cards() == [f"{second.title('influenza')} (100%)"]
    assert list(findings.bots()) == [say("findings.bot.random", gods=list(SEATS))]


@pytest.mark.parametrize(
    ("tzeentch", "wins", "said"),
    [
        ("hard", (30, 20, 10), ["Khorne won clearly more", "Tzeentch won clearly less"]),
        ("hard", (3, 2, 1), ["no proof of balance"]),
        ("hard", (0, 0, 0), ["no proof of balance"]),
        ("strong", (30, 20, 10), None),
    ],
)
def test_only_hards_self_play_is_read_for_balance(tzeentch, wins, said, tmp_path):
    study = Study([Plan({"khorne": "hard", "nurgle": "hard", "tzeentch": tzeentch}, seed=1)])
    for god, count in zip(SEATS, wins, strict=True):
        for _ in range(count):
            study.add([record(winners=(god,))])
    for _ in range(0 if any(wins) else 60):
        study.add([record("old-world")])
    write_report(tmp_path / "report.html", study, asked_for=60)
    printed = " ".join(part for part in as_tables(study).renderables if isinstance(part, str))
    for text in (printed, (tmp_path / "report.html").read_text("utf-8")):
        assert re.findall(r"\w+ won clearly \w+|no proof of balance", text) == (said or [])
        assert ("cannot show the balance between people" in text) == bool(said)


def test_the_bots_win_rates_are_those_of_the_manual():
    manual = (Path(__file__).parents[2] / "docs/bots.md").read_text("utf-8")
    for god, (normal, hard) in NORMAL_AND_HARD.items():
        row = rf"\| {Speaker('en').name(god)} \|[^|]+\| {normal:.0%} [^|]+\|[^|]+\| {hard:.0%} "
        assert re.search(row.replace("| Horned", "| The Horned"), manual)
