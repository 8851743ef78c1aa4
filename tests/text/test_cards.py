"""Card texts, rulings and the gods' sheets follow the content."""

from itertools import combinations, product
from random import Random
from typing import get_args

import pytest

from citow.content import builtin
from citow.content.grammar import on
from citow.content.ids import GODS, KINDS, LANGUAGES, REGIONS, TOKENS
from citow.content.model import DialStep, EffectSpec, Reward, Where
from citow.content.named import effects_of
from citow.content.sentences import Sentence
from citow.formats.content.effects import faults, names_for, parameters_of
from citow.text import Speaker
from citow.text.cards import card_text, word_of
from citow.text.phrasebook import catalogue
from tests.formats.content.random_content import WILD
from tests.text.speakers import assert_reads_well, changed, each_language, speaker_for
from tools.random_cards import random_sentence

HOLDERS = {
    "card": builtin().cards["teleport"],
    "upgrade": builtin().upgrades["base"]["power-of-pain"],
    "old-world": builtin().old_world["road-wardens"],
}
# The first two values of each parameter must make a difference to any text.
SAMPLES = {
    **dict.fromkeys(("amount", "limit", "threshold", "choose", "cost", "defence"), (2, 1, 20)),
    **dict.fromkeys(("bonus", "attack", "domination"), (3, 0)),
    **dict.fromkeys(("optional", "needs_figure", "spare_own"), (False, True)),
    **dict.fromkeys(("token", "near", "into"), TOKENS),
    "god": GODS[3:],
    "figure": KINDS[1:],
    "figures": (KINDS[:1], KINDS[::2], KINDS, ("warrior", "warrior")),
    "tokens": (TOKENS[:1], TOKENS),
    "regions": (REGIONS[3:4], REGIONS[:3], REGIONS[:7], REGIONS),
    "or_regions": (REGIONS[8:], REGIONS[5:]),
    "where": get_args(Where),
}

NAMED = [
    (holder, name, *parameters_of(name, holder))
    for holder in (*HOLDERS, "god")
    for name in names_for(holder)
]


def text_of(speaker, holder, name, parameters):
    spec = EffectSpec(name=name, **parameters)
    if holder == "god":
        return speaker.named_effect(spec)
    return card_text(speaker, HOLDERS[holder].model_copy(update={"effect": (spec,)}))


def texts(card, content=None, **options):
    speakers = [speaker_for(language, content, **options) for language in LANGUAGES]
    return [one.card_text(one.rules.card_id(card)) for one in speakers]


@each_language
def test_every_effect_reads_well_whatever_its_parameters(language):
    speaker = Speaker(language)
    for holder, name, takes, may_take in NAMED:
        for size in range(len(may_take) + 1):
            for extra in combinations(may_take, size):
                given = takes + extra
                for values in product(*(SAMPLES[parameter] for parameter in given)):
                    parameters = dict(zip(given, values, strict=True))
                    assert_reads_well(text_of(speaker, holder, name, parameters))


@each_language
def test_every_parameter_of_every_effect_shows_in_its_text(language):
    speaker = Speaker(language)
    for holder, name, takes, may_take in NAMED:
        first = {parameter: SAMPLES[parameter][0] for parameter in takes + may_take}
        for parameter in first:
            other = first | {parameter: SAMPLES[parameter][1]}
            before, after = (text_of(speaker, holder, name, given) for given in (first, other))
            assert before != after, (name, parameter)


@each_language
@pytest.mark.parametrize("holder", HOLDERS)
def test_composed_effects_read_well_and_two_read_alike_only_if_they_are(language, holder):
    speaker, rng, meanings = Speaker(language), Random(1), {}
    for _ in range(200):
        sentence = random_sentence(rng, on(holder), WILD)
        for parts in (sentence, *_without_one_part(sentence, holder)):
            card = HOLDERS[holder].model_copy(update={"effect": (Sentence.model_validate(parts),)})
            assert_reads_well(text := card_text(speaker, card))
            assert meanings.setdefault(text, _meaning(card)) == _meaning(card), text


def _without_one_part(sentence, holder):
    shorter = [{key: value for key, value in sentence.items() if key != left} for left in sentence]
    return [parts for parts in shorter if not any(faults(parts, on(holder), ()))]


def _meaning(card):
    """Without what goes without saying."""

    def plain(value):
        if isinstance(value, list):
            return [plain(one) for one in value]
        if not isinstance(value, dict):
            return value
        usual = [("amount", 1), ("at_least", 1), ("choose", value.get("regions") is None)]
        kept = {key: plain(one) for key, one in value.items() if (key, one) not in usual}
        return {k: one for k, one in kept.items() if k not in ("figures", "about") or len(one) < 3}

    return plain([effect.parts for effect in effects_of(card)])


@each_language
@pytest.mark.parametrize("cards", ["base", "morrslieb"])
def test_every_card_has_a_text_short_enough_for_a_card(language, cards):
    speaker = speaker_for(language, cards=cards)
    for card in speaker.rules.cards:
        for text in (speaker.title(card), speaker.card_text(card), *speaker.rulings(card)):
            assert_reads_well(text)
        assert speaker.card_text(card) != speaker.say("effect.none")
        assert len(speaker.card_text(card)) <= 300


def test_the_text_follows_a_changed_number_with_its_suffix():
    content = changed("cards.rain-of-pus", effect={"name": "weaken-enemies", "amount": 3})
    assert texts("rain-of-pus", content) == [
        "Enemy figures here get −3 defence, to no less than 1.",
        "Itt az ellenséges figurák védőértéke 3-mal csökken, de legalább 1 marad.",
    ]


def test_effects_of_one_moment_share_its_heading():
    assert texts("screaming-bell") == [
        "On play: put 1 Skaven token here."
        " Move up to 2 of your cultists here from adjacent regions.",
        "Kijátszáskor: tegyél ide 1 skaven jelzőt."
        " Vidd át ide legfeljebb 2 kultistádat szomszédos régiókból.",
    ]


def test_once_a_round_comes_before_what_it_limits():
    assert texts("lord-of-change", cards="morrslieb")[0] == (
        "Once a round, when a greater daemon of yours is summoned, put 1 Warpstone there."
    )
    assert texts("acolytes", cards="morrslieb") == [
        "Once a round, in a region where you have a card, summoning a cultist there is free.",
        "Fordulónként egyszer, olyan régióban, ahol van kártyád, ingyen idézhetsz oda kultistát.",
    ]


def test_hungarian_does_not_say_here_twice_running():
    assert texts("joyous-surrender", cards="morrslieb")[1].endswith(
        "Ha a megjelölt figura itt van, ebben a régióban a dominancia 3-mal több GYP-t ér."
    )


def test_what_happens_on_revealing_does_not_fall_under_a_later_heading():
    effect = [{"when": when, "who": "each-god", "do": "draw"} for when in ("end-phase", "revealed")]
    assert texts("road-wardens", changed("old_world.road-wardens", effect=effect))[0] == (
        "Each god draws 1 card. End phase: each god draws 1 card."
    )


@pytest.mark.parametrize(
    ("effect", "text"),
    [
        (
            {"when": "before-domination", "do": "draw", "if": {"of": "most-vp"}},
            "Before domination: if you have the most VP, in each region, draw 1 card.",
        ),
        (
            {
                "when": "end-phase",
                "do": "choose",
                "options": [{"do": "discard", "then": {"do": "gain-vp"}}, {"do": "draw"}],
            },
            "End phase: choose one: (1) discard 1 card. If you do, gain 1 VP; or (2) draw 1 card.",
        ),
        ({"when": "after-battle", "do": "draw"}, "After each battle: draw 1 card."),
        (
            {"do": "raise", "number": "corruption"},
            "Corruption step: in each region, place 1 more corruption there.",
        ),
        (
            {"do": "raise", "number": "card-spaces", "amount": 2},
            "You have 2 card spaces more, but at most 3 in a region.",
        ),
        (
            {"when": "end-phase", "do": "lose-vp", "then": {"do": "draw"}},
            "End phase: lose 1 VP. If you do, draw 1 card.",
        ),
        (
            {"when": "end-phase", "do": "gain-vp", "per": {"of": "hand"}, "then": {"do": "draw"}},
            "End phase: gain 1 VP for each card you have in hand. If you do, draw 1 card.",
        ),
    ],
)
def test_a_text_says_how_often_and_how_far_each_part_acts(effect, text):
    assert texts("bloodsworn", changed("upgrades.base.bloodsworn", effect=effect))[0] == text


def test_an_upgrade_is_worded_for_the_card_set_in_play():
    assert texts("bloodthirster")[0] == "Your greater daemon counts 3 for domination."
    assert texts("bloodthirster", cards="morrslieb")[0] == "Your greater daemon has attack 6."


def test_one_effect_is_worded_for_its_gods_draw_rule():
    assert texts("deluge-of-ferocity")[0] == "Draw phase: draw 1 card more."
    assert texts("deluge-of-magic")[0] == "Draw phase: fill your hand to 6 cards."


def test_a_card_without_an_effect_says_so():
    assert texts("dazzle", changed("cards.dazzle", effect=[])) == ["No effect.", "Nincs hatása."]


def test_an_owners_text_replaces_ours_in_its_own_language():
    content = changed("cards.insidious-lies", text={"en": "+{amount} per {tokens}."})
    assert texts("insidious-lies", content) == [
        "+2 per Noble and Hero.",
        texts("insidious-lies")[1],
    ]


def test_an_owners_text_is_never_evaluated():
    text = "{amount.__class__} {amount!r} {amount:>9999} {0} {name} {bonus} {{ 7*7 }} { %s"
    assert texts("dazzle", changed("cards.dazzle", text={"hu": text}))[1] == text


def test_a_title_in_one_language_serves_for_both():
    content = changed("cards.dazzle", title={"en": "Glare"})
    assert speaker_for("hu", content).title("dazzle") == "Glare"


def test_a_ruling_goes_when_its_card_loses_the_effect():
    assert speaker_for("en").rulings("the-blood-gods-call") == [
        "The figures may come from different regions, but not from reserve."
    ]
    content = changed("cards.the-blood-gods-call", effect={"name": "ban-hits"})
    assert speaker_for("en", content).rulings("the-blood-gods-call") == []


def test_an_assumed_number_of_copies_is_flagged_until_an_owner_changes_it():
    assumed = Speaker("en").say("ruling.copies-assumed")
    assert Speaker("en").rulings("grey-seer") == [assumed]
    assert assumed not in Speaker("en").rulings("filth")
    assert speaker_for("en", changed("cards.grey-seer", copies=5)).rulings("grey-seer") == []


def test_every_ruling_concerns_an_effect_that_its_card_has():
    content = builtin()
    printed = {
        f"ruling.{name}.{word_of(effect)}"
        for name, card in content.every_card.items()
        for effect in effects_of(card)
    }
    ruled = {key for key in catalogue("en") if key.startswith("ruling.") and key.count(".") == 2}
    assert ruled - printed == set()


@each_language
def test_every_dial_reward_has_its_own_words(language):
    steps = [DialStep(reward=reward, token="noble") for reward in (None, *get_args(Reward))]
    words = {Speaker(language).reward(step) for step in steps}
    assert len(words) == len(steps)


def test_a_reward_without_a_token_means_any():
    step = DialStep(reward="remove-tokens", amount=2)
    assert Speaker("en").reward(step) == "Remove 2 Old World tokens"


def test_a_gods_sheet_follows_the_content():
    counter = {"name": "counter-for-token-region", "token": "event"}
    speaker = speaker_for("en", changed("gods.khorne", draw={"cards": 1}, counter=counter))
    assert speaker.draw_rule("khorne") == "Draws 1 card each round."
    assert speaker.counter_condition("khorne").endswith("with an Event token that he dominates.")
    assert speaker.draw_rule("tzeentch") == (
        "May discard up to 1 card each round, then fills his hand to 5 cards."
    )
