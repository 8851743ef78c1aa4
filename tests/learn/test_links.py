"""Every event and prompt leads to a rule, or deliberately to none."""

from typing import get_args

import pytest

from citow.content.ids import PHASES
from citow.content.sentences import PromptKind
from citow.engine.effects import UNIQUE
from citow.engine.save.events import EVENTS
from citow.engine.statements import Prompt
from citow.learn.links import EVENT_RULES, PROMPT_RULES, rule_of_event, rule_of_prompt
from citow.learn.rulebook import RULE_IDS
from citow.text.phrasebook import catalogue
from tests.games import stored_event


def worded(prefix):
    """What follows `prefix` in the keys of the sentences, without variants and plurals."""
    keys = [key.removeprefix(prefix) for key in catalogue("en") if key.startswith(prefix)]
    return {key.partition(".")[0].partition("+")[0] for key in keys}


def test_every_kind_of_event_has_been_given_a_rule_or_none():
    assert {key.partition(".")[0] for key in EVENT_RULES} == set(EVENTS)


@pytest.mark.parametrize("kind", sorted({key.split(".")[0] for key in EVENT_RULES if "." in key}))
def test_an_event_that_links_by_its_detail_has_a_rule_for_each(kind):
    details = PHASES if kind == "phase" else worded(f"event.{kind}.")
    assert details
    assert all(
        rule_of_event(stored_event(kind, detail=detail, values=(2, 3))) for detail in details
    )


def test_every_prompt_has_a_rule_of_its_own_or_is_asked_by_a_card():
    kinds = worded("prompt.") - {"picks-left"}
    assert set(PROMPT_RULES) <= {
        *kinds,
        *get_args(PromptKind),
        "place-tokens",
        "place-tokens-short",
    }
    for kind in kinds - set(PROMPT_RULES):
        assert kind.startswith(tuple(UNIQUE))
        assert rule_of_prompt(Prompt(kind, source="a-card")) == "C1"


def test_every_link_is_to_a_rule_that_exists():
    assert {*EVENT_RULES.values(), *PROMPT_RULES.values()} - {None} <= set(RULE_IDS)


@pytest.mark.parametrize(
    ("event", "rule"),
    [
        (stored_event("counter", "tzeentch"), "T3"),
        (stored_event("counter", "nurgle", source="nurgles-quest"), "E5"),
        (stored_event("remove-figure", figure="nurgle cultist", token="hero"), "E2"),
        (stored_event("remove-figure", figure="nurgle cultist", source="dark-elf-corsairs"), None),
        (stored_event("kill", "khorne", figure="nurgle cultist", amount=2), "B5"),
        (stored_event("kill", "nurgle", figure="khorne cultist", source="the-final-rotting"), None),
        (stored_event("corruption", "nurgle"), "R5"),
        (stored_event("corruption", "slaanesh", source="perverse-infiltration"), None),
        (stored_event("no-domination", detail="tie", values=(2, 1)), "R2"),
    ],
)
def test_an_event_links_to_the_rule_that_caused_it(event, rule):
    assert rule_of_event(event) == rule


def test_a_question_that_both_dials_and_cards_ask_links_to_whichever_asked():
    assert rule_of_prompt(Prompt("remove-corruption")) == "E5"
    assert rule_of_prompt(Prompt("remove-corruption", source="all-things-decay")) == "C1"
