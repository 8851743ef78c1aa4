import pytest

import citow
from citow.content import builtin
from citow.formats.mistakes import Mistake
from citow.formats.positions import read_position
from tests.formats.positions.typed import THREE_GODS, resolved

RAT = 'gods = ["khorne", "nurgle", "slaanesh", "horned-rat"];'
MORRSLIEB = RAT + 'options.cards = "morrslieb";'
LEPER = 'god = "nurgle", figure = "cultist"'
MUSK = RAT + 'kislev.nurgle.cultist = 2; kislev.cards = ["soporific-musk", "influenza"];'
SIX_RUINS = ";".join(
    f"{region}.ruined = true"
    for region in ("norsca", "kislev", "empire", "estalia", "tilea", "badlands")
)

# A position, then the place and the rest of its message.
MISTAKES = [
    ("kislef.noble = 1", "There is no key 'kislef'", "Did you mean 'kislev'?"),
    ("kislev.khorne.warior = 1", "kislev.khorne:", "Did you mean 'warrior'?"),
    ("kislev.nurgle.bloodletter = 1", "kislev.nurgle:", "no key 'bloodletter'"),
    ("[kislev]; moves = ['pass']", "kislev:", "'moves' belongs at the top"),
    ("[kislev]; Old_World_Track = []", "kislev:", "'Old_World_Track' belongs at the top"),
    ("[khorne]; seed = 3", "khorne:", "'seed' belongs at the top"),
    ("options.ruinners = 'round'", "options:", "Did you mean 'ruiners'?"),
    ("options.ruiners = 'game'", "options.ruiners:", "Choose from phase, round."),
    ("khorne.hand = ['blood-frenzi']", "khorne.hand:", "Did you mean 'blood-frenzy'?"),
    ("nurgle.upgrades = ['base/lepers']", "nurgle.upgrades:", "Did you mean 'lepers'?"),
    ("gods = ['khorne', 'nurgel', 'tzeentch']", "gods (item 2):", "Did you mean 'nurgle'?"),
    ("gods = ['khorne', 'nurgle']", "gods:", "3 to 5"),
    ("gods = ['khorne', 'nurgle', 'Nurgle']", "gods:", "only once"),
    ("phases = []", "phases:", "at least 1"),
    ("phases = ['battle', 'end']", "phases:", "after battle comes corruption"),
    ("phases = 'battle'", "phases:", "must be a list"),
    ("dice = [6, 7]", "dice (item 2):", "at most 6, not 7"),
    ("dice = [0]", "dice (item 1):", "at least 1, not 0"),
    ("khorne.vp = '3'", "khorne.vp:", "whole number, not '3'"),
    ("khorne.vp = true", "khorne.vp:", "whole number, not true"),
    ("khorne.vp = -1", "khorne.vp:", "at least 0"),
    ("kislev = 3", "kislev:", "must be a table"),
    ("kislev.ruined = 1", "kislev.ruined:", "true or false"),
    ("khorne.power = 13", "khorne.power:", "at most 12"),
    ("khorne.dial = 10", "khorne.dial:", "up to step 9"),
    ("Kislev.noble = 1; kislev.noble = 2", "kislev.noble:", "given twice"),
    ("slaanesh.vp = 1", "slaanesh:", "not in this game"),
    ("kislev.slaanesh.cultist = 1", "kislev.slaanesh:", "not in this game"),
    (RAT + "tilea.horned-rat.corruption = 1", "tilea.horned-rat.corruption:", "no corruption"),
    ("kislev.khorne.warrior = 4; tilea.khorne.warrior = 3", "tilea.khorne.warrior:", "has 6"),
    ("kislev.skaven = 7", "kislev.skaven:", "makes 7 Skaven tokens, and the game has 6"),
    ("khorne.peasants = 15; kislev.peasant = 6", "kislev.peasant:", "makes 21"),
    (
        "nurgle.hand = ['all-things-decay', 'all-things-decay'];tilea.cards = ['All Things Decay']",
        "tilea.cards:",
        "makes 3 of all-things-decay",
    ),
    ("khorne.upgrades = ['bloodsworn', 'bloodsworn']", "khorne.upgrades:", "the game has 1"),
    ("khorne.hand = ['influenza']", "khorne.hand:", "belongs to nurgle"),
    ("khorne.hand = ['bloodsworn']", "khorne.hand:", "one of the upgrades"),
    ("khorne.upgrades = ['vengeance']", "khorne.upgrades:", "not in the base set"),
    ("kislev.cards = ['dark-influence']", "kislev.cards:", "slaanesh, who is not in this game"),
    ("khorne.stored = ['battle-cry']", "khorne.stored:", "set aside"),
    ("khorne.used_upgrades = ['bloodsworn']", "khorne.used_upgrades:", "among this god’s upgrades"),
    ("old_world_deck = ['call-to-arms']", "old_world_deck:", "not in the standard deck"),
    (RAT + "old_world_deck = ['the-horned-ones-due']", "old_world_deck:", "-revised takes"),
    ("old_world_track = ['meteor-showers']", "old_world_track:", "never on the track"),
    ("old_world_track = ['a', 'b', 'c']", "old_world_track:", "at most 2"),
    ("kislev.cards = ['dazzle', 'dazzle', 'dazzle']", "kislev.cards:", "a region has 2"),
    ("kislev = { cards = ['dazzle'], card_spaces = [3] }", "kislev.card_spaces:", "has 2"),
    ("kislev = { cards = ['dazzle'], card_spaces = [1, 2] }", "kislev.card_spaces:", "one number"),
    (
        "kislev = { cards = ['dazzle', 'dazzle'], card_spaces = [1, 1] }",
        "kislev.card_spaces:",
        "filled twice",
    ),
    (SIX_RUINS, "badlands.ruined:", "makes 6 ruins"),
    ("tilea.unscored_card = 1", "tilea.unscored_card:", "ruined = true"),
    (
        "norsca.ruined = true; tilea = { ruined = true, unscored_card = 1 }",
        "tilea.unscored_card:",
        "used up by norsca",
    ),
    ("tilea.khorne.dominated = true; tilea.nurgle.dominated = true", "tilea:", "Only one god"),
    (f"tilea.special = [{{ {LEPER}, used = true }}]", "tilea.special (item 1):", "counted in"),
    (
        MUSK + f"kislev.special = [{{ {LEPER}, target_of = 'influenza' }}]",
        "kislev.special (item 1).target_of:",
        "influenza cannot hold",
    ),
    (
        MUSK + f"kislev.special = [{{ {LEPER}, target_of = 1 }}, {{ {LEPER}, target_of = 1 }}]",
        "kislev.special (item 2).target_of:",
        "only one figure",
    ),
    (
        MUSK + f"kislev.special = [{{ {LEPER}, controller = 'khorne' }}]",
        "kislev.special (item 1).controller:",
        "no upgrade",
    ),
    (
        f"tilea.nurgle.cultist = 1; tilea.special = [{{ {LEPER}, in_space = 1 }}]",
        "tilea.special (item 1).in_space:",
        "No upgrade",
    ),
    (
        MORRSLIEB + "tilea.nurgle.cultist = 6; tilea.cards = ['skulltaker'];"
        f"tilea.captives = [{{ {LEPER}, card = 'skulltaker' }}]",
        "tilea.captives (item 1):",
        "makes 7",
    ),
    (
        "old_world_track = ['skavengers'];"
        f"old_world_captives = [{{ {LEPER}, card = 'skavengers' }}]",
        "old_world_captives (item 1).card:",
        "takes no captives",
    ),
]


@pytest.mark.parametrize(("text", "place", "problem"), MISTAKES)
def test_a_mistake_is_refused_with_its_place_and_cause(text, place, problem):
    with pytest.raises(citow.PositionError) as refused:
        resolved(text)
    assert str(refused.value).startswith(place)
    assert problem in str(refused.value)


@pytest.mark.parametrize("position", [None, [], "gods", {}, THREE_GODS | {1: 2}])
def test_what_is_not_a_position_is_refused(position):
    with pytest.raises(citow.PositionError):
        citow.resolve(position)


@pytest.mark.parametrize("text", ["\ud800", "x" * 201], ids=["half a character", "too long"])
@pytest.mark.parametrize(
    "holding",
    [
        lambda text: {"moves": [text]},
        lambda text: {"old_world_track": [text]},
        lambda text: {"khorne": {"hand": [text]}},
        lambda text: {
            "kislev": {"captives": [{"god": "khorne", "figure": "daemon", "card": text}]}
        },
    ],
)
def test_text_that_no_page_could_show_is_refused_as_it_is_read(holding, text):
    with pytest.raises(Mistake, match=r"item 1"):
        read_position(THREE_GODS | holding(text), builtin())


def test_every_follower_may_be_counted_in_the_plural():
    typed = resolved(RAT + "kislev.slaanesh = { Seductresses = 2, Daemonettes = 2 }")
    assert typed == resolved(RAT + "kislev.slaanesh = { cultist = 2, warrior = 2 }")


def test_an_illegal_move_is_named_with_its_reason_and_the_nearest_legal_one():
    with pytest.raises(citow.IllegalMoveError, match=r"item 1.*'summon cultist kislev'"):
        resolved("phases = ['summoning']; khorne.power = 1; moves = ['summon cultist kislef']")


def test_a_move_that_answers_no_question_is_refused():
    with pytest.raises(citow.IllegalMoveError, match="left over"):
        resolved("moves = ['pass']")
