"""Card texts, rulings and the gods' sheets follow the content."""

from itertools import combinations, product
from typing import get_args

import pytest

from citow.content import builtin
from citow.content.ids import GODS, KINDS, LANGUAGES, REGIONS, TOKENS
from citow.content.model import DialStep, EffectSpec, Reward, Where
from citow.engine.effects import EFFECTS
from citow.text import Speaker
from citow.text.cards import card_text
from citow.text.phrasebook import catalogue
from tests.text.speakers import assert_reads_well, changed, each_language, speaker_for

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


def text_of(speaker, holder, name, parameters):
    spec = EffectSpec(name=name, **parameters)
    if holder == "god":
        return " ".join(speaker.effect_sentences(spec))
    return card_text(speaker, HOLDERS[holder].model_copy(update={"effect": (spec,)}))


def texts(card, content=None, **options):
    speakers = [speaker_for(language, content, **options) for language in LANGUAGES]
    return [one.card_text(one.rules.card_id(card)) for one in speakers]


@each_language
def test_every_effect_reads_well_whatever_its_parameters(language):
    speaker = Speaker(language)
    for name, effect in EFFECTS.items():
        for size in range(len(effect.may_take) + 1):
            for extra, holder in product(combinations(effect.may_take, size), effect.fits):
                given = effect.takes + extra
                for values in product(*(SAMPLES[parameter] for parameter in given)):
                    parameters = dict(zip(given, values, strict=True))
                    assert_reads_well(text_of(speaker, holder, name, parameters))


@each_language
def test_every_parameter_of_every_effect_shows_in_its_text(language):
    speaker = Speaker(language)
    for name, effect in EFFECTS.items():
        first = {parameter: SAMPLES[parameter][0] for parameter in effect.takes + effect.may_take}
        for parameter, holder in product(first, effect.fits):
            other = first | {parameter: SAMPLES[parameter][1]}
            before, after = (text_of(speaker, holder, name, given) for given in (first, other))
            assert before != after, (name, parameter)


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
        "Az itt lévő ellenséges figurák védőértéke 3-mal csökken, de legalább 1 marad.",
    ]


def test_effects_of_one_moment_share_its_heading():
    assert texts("screaming-bell") == [
        "On play: put 1 Skaven token here."
        " Move up to 2 of your cultists here from adjacent regions.",
        "Kijátszáskor: tegyél ide 1 skaven jelzőt."
        " Hozd ide legfeljebb 2 kultistádat szomszédos régióból.",
    ]


def test_an_upgrade_is_worded_for_the_card_set_in_play():
    assert texts("bloodthirster")[0] == "Your greater daemon counts 3 for domination."
    assert texts("bloodthirster", cards="morrslieb")[0] == "Your greater daemon has attack 6."


def test_one_effect_is_worded_for_its_gods_draw_rule():
    assert texts("deluge-of-ferocity")[0] == "Draw phase: draw 1 extra card."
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
        f"ruling.{name}.{spec.name}"
        for name, card in content.every_card.items()
        for spec in card.effect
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
