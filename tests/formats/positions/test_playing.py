import random
from collections import Counter

import pytest

import citow
from citow.content import builtin
from citow.content.ids import PHASES, spelling
from tests.engine.whole_games import TABLES
from tests.formats.positions.typed import resolved

OUTCOME = ("decision", "result", "dice_left", "log", "reconstructed")


def tables_in(answer):
    return {key: value for key, value in answer.items() if key not in OUTCOME}


def test_names_may_be_typed_in_any_case_and_in_either_language():
    clean = resolved("""
        gods = ["khorne", "nurgle", "horned-rat"]
        phases = ["summoning", "battle"]
        options = { old_world = "realm-of-chaos" }
        moves = ["play the-blood-gods-call troll-country", "choose khorne warrior empire"]
        khorne = { power = 2, hand = ["the-blood-gods-call", "blood-frenzy"] }
        empire = { khorne.warrior = 2, horned-rat.daemon = 1, warpstone = 1, hero = 2 }
        border-princes = { nurgle.corruption = 3, skaven = 1 }
    """)
    typed = resolved("""
        gods = ["KHORNE", " Nurgle ", "a Szarvas Patkány"]
        phases = ["idezes", "Harc fázis"]
        Options = { old-world = "Realm of Chaos" }
        moves = ["Play The Blood God’s Call Trollvidék", "choose Khorne harcos a birodalom"]
        Khorne = { Power = 2, hand = ["blood_gods_call", "Vérőrület"] }
        "The Empire" = { khorne.Bloodletters = 2, horned_rat."nagydémon" = 1 }
        birodalom = { kaoszko = 1, Heroes = 2 }
        "Határhercegségek" = { nurgle."rontásjelző" = 3, "Skaven tokens" = 1 }
    """)
    assert typed == clean
    assert clean["troll-country"]["khorne"]["warrior"] == 1


def test_a_missing_deck_is_the_rest_of_the_cards_shuffled_by_the_seed():
    position = "khorne.hand = ['battle-cry']; kislev.cards = ['battle-cry'];"
    deck, other = (resolved(f"{position} seed = {seed}")["khorne"]["deck"] for seed in (0, 1))
    box = {
        name: card.copies
        for name, card in builtin().cards.items()
        if (card.god, card.set) == ("khorne", "base")
    }
    assert Counter(deck) + Counter({"battle-cry": 2}) == Counter(box)
    assert deck == resolved(position)["khorne"]["deck"] != other
    assert sorted(deck) == sorted(other)


def test_phases_go_on_into_the_next_round():
    answer = resolved("""
        phases = ["end", "old-world", "draw"]
        old_world_deck = ["plunged-into-chaos"]
        khorne = { peasants = 2, deck = ["battle-cry", "blood-frenzy", "ritual-slaying"] }
    """)
    assert answer["khorne"]["vp"] == 5
    assert answer["khorne"]["hand"] == ["battle-cry", "blood-frenzy"]


def test_a_reconstructed_card_is_named_only_if_it_acted():
    position = "options.cards = 'morrslieb'; tilea.cards = ['terror']; tilea.nurgle."
    assert resolved(position + "warrior = 1")["reconstructed"] == []
    assert resolved(position + "cultist = 1")["reconstructed"] == ["terror"]


def test_a_slain_figure_counts_until_it_is_buried():
    answer = resolved("""
        phases = ["battle"]; dice = [4, 4]; moves = ["kill nurgle cultist"]
        tilea = { khorne.warrior = 1, nurgle = { cultist = 2, warrior = 1 } }
    """)
    assert answer["decision"]["god"] == "khorne"
    assert answer["tilea"]["nurgle"]["cultist"] == 2


def test_the_target_of_a_card_is_controlled_by_its_owner():
    answer = resolved("""
        gods = ["khorne", "nurgle", "slaanesh"]
        [tilea]
        nurgle.cultist = 3
        cards = ["soporific-musk"]
        card_spaces = [2]
        special = [{ god = "nurgle", figure = "cultist", target_of = "soporific-musk" }]
    """)
    assert [answer["tilea"][god]["corruption"] for god in ("nurgle", "slaanesh")] == [2, 1]
    assert answer["tilea"]["special"] == [
        {"god": "nurgle", "figure": "cultist", "controller": "slaanesh", "target_of": 2}
    ]


def play_phase(position, rng, moves):
    """One phase, adding a random answer to `moves` for each question."""
    while (answer := citow.resolve(position | {"moves": moves}))["decision"]:
        offered = answer["decision"]["moves"]
        crowding = [move for move in offered if "kislev" in move or "empire" in move]
        moves.append(rng.choice(crowding or offered))
    return answer


@pytest.mark.parametrize("seed", range(6))
def test_an_answer_fed_back_in_plays_on_as_if_there_had_been_no_break(seed):
    rng = random.Random(seed)
    gods, options = rng.choice(TABLES)
    table = {"gods": gods, "options": options}
    rules = citow.Game.new(gods, **options)._state.rules
    tables = {
        god: {"upgrades": [spelling(card) for card in rules.upgrade_choices[at]]}
        for at, god in zip(rules.gods, gods, strict=True)
    }
    before = None
    for phase in PHASES * 2:
        dice = rng.choices(range(1, 7), k=150)
        moves = []
        position = table | tables | {"phases": [phase], "dice": dice}
        answer = play_phase(position, rng, moves)
        if before and phase in ("corruption", "end"):
            joined = {"phases": [*before["phases"], phase], "moves": before["moves"] + moves}
            assert tables_in(citow.resolve(before | joined)) == tables_in(answer)
        tables, before = tables_in(answer), position | {"moves": moves}


def test_a_move_may_call_a_figure_by_its_followers_name():
    answer = resolved(
        "phases = ['summoning']; khorne.power = 2; moves = ['summon Bloodletter kislev']"
    )
    assert answer["kislev"]["khorne"]["warrior"] == 1


@pytest.mark.parametrize(
    ("position", "cards"),
    [
        ("options.cards = 'morrslieb'; tilea.cards = ['havoc', 'quicken-decay']", ["havoc"]),
        ("options.cards = 'morrslieb'; tilea.cards = ['havoc']", []),
        (
            "tzeentch.upgrades = ['horrors']; tilea.tzeentch.warrior = 1;"
            "tilea.special = [{ god = 'tzeentch', figure = 'warrior', in_space = 1 }]",
            ["horrors"],
        ),
        (
            "options.old_world = 'mixed'; old_world_track = ['morrslieb-eclipsed'];"
            "[[old_world_captives]]; god = 'khorne'; figure = 'daemon';"
            "card = 'morrslieb-eclipsed'",
            ["morrslieb-eclipsed"],
        ),
    ],
)
def test_a_reconstruction_that_already_cancels_blocks_or_holds_something_has_acted(position, cards):
    assert resolved(position)["reconstructed"] == cards


def test_options_and_a_gods_numbers_may_go_by_their_hungarian_names():
    typed = resolved("""
        options = { old_world = "A Káosz Birodalma", cards = "Alapjáték" }
        khorne = { GYP = 3, "mágia" = 2, "forgatásjelzők" = 1 }
        kislev.khorne."démon" = 1
    """)
    assert typed == resolved("""
        options.old_world = "realm-of-chaos"
        khorne = { vp = 3, power = 2, counters = 1 }
        kislev.khorne.daemon = 1
    """)
