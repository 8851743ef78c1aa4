"""Events, prompts, refusals, moves and results."""

from itertools import product
from typing import get_args

import pytest

from citow import Game, IllegalMoveError
from citow.content.ids import GODS, LANGUAGES
from citow.content.model import EffectSpec
from citow.engine import moves
from citow.engine.effect import Effect
from citow.engine.effects import UNIQUE
from citow.engine.figures import SHIELDED, plain
from citow.engine.refusals import RefusalKind
from citow.engine.save.events import EVENTS
from citow.engine.state import Result
from citow.engine.statements import Prompt, Refusal
from citow.text import Speaker
from citow.text.phrasebook import catalogue
from tests.engine.whole_games import decisions
from tests.games import events_of, stored_event, view_of
from tests.text.speakers import assert_reads_well, each_language, speaker_for

FIELDS = {
    "god": "horned-rat",
    "region": "border-princes",
    "origin": "empire",
    "figure": "nurgle controlled cultist",
    "token": "hero",
    "cards": ("the-skull-throne",),
    "source": "teleport",
}
DETAILS = {
    "phase": ["end"],
    "roll": ["early", "regular", "card"],
    "ban": ["battle", "corruption", "hits"],
    "no-domination": ["tie", "short"],
    "score": ["domination", "ruiner", "ruin-first", "ruin-second", "dial", "card"],
    "game-over": ["dial", "vp", "ruin", "old-world"],
    "dial": ["vp", "victory"],
    "modifier": [
        *("dice", "early-dice", "defence", "domination"),
        *("resistance", "corruption", "power", "draw", "cost", "pay"),
    ],
}
VALUES = {"dominate": (5, 3, 2, 1), "no-domination": (2, 3), "roll": (6, 1), "dial": (12,)}


@each_language
def test_every_kind_of_event_has_a_sentence(language):
    speaker = speaker_for(language)
    for kind in EVENTS:
        for detail, amount in product(DETAILS.get(kind, [None]), (-2, 1, 5)):
            numbers = {"amount": amount, "values": VALUES.get(kind, ()), "detail": detail}
            assert_reads_well(speaker.event(stored_event(kind, **FIELDS, **numbers)))


@each_language
def test_every_kind_of_refusal_has_a_sentence(language):
    for kind in get_args(RefusalKind):
        refusal = Refusal(kind, **FIELDS, amount=2, values=(1,), detail="x")
        assert_reads_well(Speaker(language).refusal(refusal))


def test_every_effect_that_asks_a_question_has_a_prompt():
    asking = [name for name, kind in UNIQUE.items() if kind.choices is not Effect.choices]
    assert [name for name in asking if not Speaker("en").has(f"prompt.{name}")] == []


@each_language
def test_every_prompt_reads_well_for_each_card_that_asks_it(language):
    kinds = {key.split(".")[1].split("+")[0] for key in catalogue("en") if key[:7] == "prompt."}
    kinds.remove("picks-left")
    asked = {kind: [] for kind in kinds}
    for cards in ("base", "morrslieb"):
        speaker = speaker_for(language, cards=cards)
        for (name, card), kind in product(speaker.rules.cards.items(), kinds):
            for spec in [one for one in card.effect if isinstance(one, EffectSpec)]:
                if spec.name in (kind, kind.rpartition("-")[0]):
                    asked[kind].append((speaker, {"source": name, "token": spec.token or "hero"}))
    for kind, askers in asked.items():
        for asker, fields in askers or [(speaker, {})]:
            for amount in (1, 2):
                assert_reads_well(asker.prompt(Prompt(kind, **FIELDS | fields, amount=amount)))


@pytest.mark.parametrize("gods", [GODS[:3], GODS[1:], GODS], ids=len)
@pytest.mark.parametrize("old_world", ["standard", "mixed", "realm-of-chaos"])
@pytest.mark.parametrize("cards", ["base", "morrslieb"])
def test_whole_games_read_well(cards, old_world, gods):
    game = Game.new(gods, seed=len(gods), cards=cards, old_world=old_world)
    speakers = [Speaker(language, view_of(game, None).state.rules) for language in LANGUAGES]
    for _ in decisions(game, seed=1):
        prompt, shown = view_of(game, None).prompt, game.legal_moves()[:12]
        for speaker in speakers:
            labels = {speaker.move(move, prompt) for move in shown}
            assert len(labels) == len(shown), labels
            for text in (speaker.prompt(prompt), *labels, *map(speaker.event, events_of(game))):
                assert_reads_well(text)
    for speaker in speakers:
        for text in (*map(speaker.event, events_of(game)), speaker.result(game.result)):
            assert_reads_well(text)


@pytest.mark.parametrize(
    ("event", "english", "hungarian"),
    [
        (
            stored_event(
                "summon", "horned-rat", "troll-country", "empire", "horned-rat daemon", amount=3
            ),
            "The Horned Rat summons a greater daemon from the Empire to Troll Country for 3 power.",
            "A Szarvas Patkány 3 mágiáért átidéz egy nagydémont a Birodalomból Trollvidékre.",
        ),
        (
            stored_event("play", "slaanesh", "badlands", cards=("insidious-lies",), amount=1),
            "Slaanesh plays Insidious Lies in the Badlands for 1 power.",
            "Slaanesh 1 mágiáért kijátssza az „Álnok hazugságok” kártyát Pusztaföldön.",
        ),
        (
            stored_event("play", "tzeentch", "tilea", cards=("changer-of-ways",)),
            "Tzeentch plays Changer of Ways in Tilea for free.",
            "Tzeentch ingyen kijátssza „Az Utak Megváltoztatója” kártyát Tileában.",
        ),
        (
            stored_event("dominate", "khorne", "empire", values=(6, 5, 2, 1)),
            "Khorne dominates the Empire with 6 (2 from figures, 1 from cards, 3 from effects)"
            " against Resistance 5.",
            "Khorne dominálja a Birodalmat: dominanciája 6 (figurákból 2, kártyákból 1,"
            " hatásokból 3), a védekezési érték 5.",
        ),
        (
            stored_event(
                "modifier", None, "kislev", source="influenza", amount=-2, detail="resistance"
            ),
            "Influenza: Resistance in Kislev falls by 2.",
            "Influenza: Kislev védekezési értéke 2-vel csökken.",
        ),
        (
            stored_event("ruin", region="norsca", amount=5),
            "Ruin falls on Norsca, and ruination card 5 is laid there.",
            "Norscát eléri a romlás: ide kerül az 5. rontáskártya.",
        ),
        (
            stored_event("roll", "nurgle", "estalia", values=(2, 1), detail="regular"),
            "Nurgle rolls 2 dice in Estalia (2, 1) and misses.",
            "Nurgle 2 kockával dob Estaliában (2, 1), de nem talál.",
        ),
        (
            stored_event(
                "place-token", None, "empire", token="event", source="call-to-arms", amount=1
            ),
            "Call to Arms! An Event token appears in the Empire.",
            "Fegyverbe! Egy eseményjelző kerül a Birodalomba.",
        ),
        (
            stored_event("drew", "tzeentch", cards=("dazzle", "teleport", "dazzle")),
            "New in Tzeentch’s hand: Dazzle ×2 and Teleport.",
            "Tzeentch új kártyái: Káprázat ×2 és Teleportálás.",
        ),
    ],
    ids=lambda value: getattr(value, "kind", ""),
)
def test_the_log_says_exactly(event, english, hungarian):
    assert [Speaker(language).event(event) for language in LANGUAGES] == [english, hungarian]


def test_a_full_region_says_how_many_cards_it_holds():
    two, three = (Refusal("spaces-full", "khorne", "kislev", amount=cards) for cards in (2, 3))
    assert Speaker("en").refusal(two) == "Kislev already holds two cards."
    assert Speaker("hu").refusal(three) == "Kislevben már három kártya van."


def test_a_refusal_quotes_what_was_typed_as_inert_text():
    with pytest.raises(IllegalMoveError, match=r"^“\{god:the\} \{0\}” is not one of the moves"):
        Game.new(GODS, 1).play("{god:the} {0}")


def test_a_prompt_counts_the_picks_left():
    prompt = Prompt("give-up-figure", "khorne", "norsca", source="dark-elf-corsairs", amount=2)
    assert Speaker("hu").prompt(prompt) == (
        "Sötételf kalózok: Khorne-nak le kell vennie egy figuráját Norscából."
        " (Még 2 választás van hátra.)"
    )


def test_a_label_tells_a_figure_from_its_fellows():
    move = moves.kill(plain(2, 1).with_mark(SHIELDED), 0)
    assert Speaker("en").move(move) == "Kill Tzeentch’s warrior (shielded)"
    assert Speaker("hu").move(move) == "Tzeentch harcosának megölése (védett)"


def test_a_label_answers_the_question_that_was_asked():
    answers = (moves.choose_region(2), moves.DONE)
    assert [Speaker("en").move(move) for move in answers] == ["Kislev", "Done"]
    labels = [Speaker("en").move(move, Prompt("block-space")) for move in answers]
    assert labels == ["Block a card space", "Decline"]


@pytest.mark.parametrize(
    ("result", "vp", "dial", "why"),
    [
        (Result("dial", ["khorne"]), [9, 9], [9, 0], "wins by turning his dial"),
        (Result("dial", ["khorne"]), [9, 8], [9, 10], "he has the most VP"),
        (Result("dial", ["khorne", "nurgle"]), [9, 9], [9, 10], "Khorne and Nurgle share the win"),
        (Result("vp", ["khorne"]), [51, 50], [0, 0], "with the most VP"),
        (Result("vp", ["khorne"]), [50, 50], [0, 0], "his Threat is higher"),
        (Result("ruin", ["khorne"]), [9, 8], [0, 0], "with the most VP"),
        (Result("ruin", ["khorne"]), [9, 9], [0, 0], "wins by higher Threat"),
        (Result("old-world", []), [0, 0], [0, 0], "everybody loses"),
    ],
)
def test_a_result_says_who_won_and_why(result, vp, dial, why):
    state = view_of(Game.new(GODS, 1), None).state
    state.vp[:2], state.dial[:2] = vp, dial
    assert why in Speaker("en").result(result, state)
    assert_reads_well(Speaker("hu").result(result, state))
