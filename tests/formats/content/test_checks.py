import pytest

from citow import ContentError
from citow.content import Content, builtin
from citow.formats.content import check_content, content_from_text, load_content
from citow.formats.mistakes import Mistake
from citow.text.phrasebook import Phrasebook
from tests.formats.content.random_content import play_through, random_content

NO_RAT_CARDS = ";".join(
    f"cards.{name}.copies = 0" for name, card in builtin().cards.items() if card.set == "horned-rat"
)

GLEAN = "cards.glean.effect = "
TOO_DEEP = "do = 'draw', then = { " * 3 + "do = 'draw'" + " }" * 4
CHOICE = "{ when = 'played', do = 'choose', options = [" + "{ do = 'draw' }, " * 3 + "] }"
ONCE = "{ when = 'kills', do = 'draw', once = 'round' }"

# A content file, then the key and the rest of its message.
MISTAKES = [
    ("crads.hate.cost = 1", "There is no key 'crads'", "Did you mean 'cards'?"),
    ("cards.doomweel.cost = 1", "cards:", "Did you mean 'doomwheel'?"),
    ("cards.hate.kost = 1", "cards.hate:", "Did you mean 'cost'?"),
    ("cards.hate.cost = 1.5", "cards.hate.cost:", "whole number"),
    ("cards.hate.title.en = ' '", "cards.hate.title:", "empty"),
    ("cards.hate.effect = 'ban-hits'", "cards.hate.effect:", 'effect = { name = "…" }'),
    ("cards.hate.title = 'Spite'", "cards.hate.title:", 'title = { en = "…"'),
    ("cards.hate.amount = 2", "cards.hate:", "effect = { amount = … }"),
    ("hate.cost = 2", "'hate'", "belongs in [cards.hate]."),
    ("khorne.power = 8", "'khorne'", "belongs in [gods.khorne]."),
    ("cards.witch-hunters.copies = 2", "cards:", "belongs in [old_world.witch-hunters]."),
    ("upgrades.lepers.grade = 'A'", "upgrades:", "base.lepers] or [upgrades.morrslieb.lepers]."),
    ("cards.skitterleap.effect.where = 'vacant'", "cards.skitterleap.effect.where:", "Only place"),
    ("cards.hate.effect.name = 'early-die'", "cards.hate.effect.name:", "mean 'early-dice'?"),
    ("cards.hate.effect.name = 'next-card'", "cards.hate.effect.name:", "for an Old World card"),
    ("cards.hate.effect.name = 'early-dice'", "cards.hate.effect:", "also needs amount"),
    (
        "cards.debauchery.effect.limit = 1",
        "cards.debauchery.effect.limit:",
        "takes figures, amount.",
    ),
    ("cards.nurgles-quest.effect.amount = 2", "cards.nurgles-quest.effect:", "the whole list"),
    ('cards.glean.title.en = "Gl\\u001b[2Jean"', "cards.glean.title.en:", "U+001B"),
    ('cards.glean.title.hu = "a\\nb"', "cards.glean.title.hu:", "line break"),
    ('gods.khorne.daemon.title.en = "\\u009b"', "gods.khorne.daemon.title.en:", "U+009B"),
    ('cards.glean.text.en = "\\u0007"', "cards.glean.text.en:", "U+0007"),
    ('name = "a\\u202eb"', "name:", "U+202E"),
    ("cards.grave-wind.cost = 1", "cards:", "give it new = true"),
    ("cards.glean.new = true", "cards:", "There is a card 'glean' already"),
    ("cards.mine = { new = true, title.en = 'Mine', cost = 1 }", "cards.mine.god:", "missing"),
    ("old_world.kills = { new = true, title.en = 'K' }", "old_world.kills:", "another id"),
    ("old_world.glean = { new = true, title.en = 'G' }", "cards.glean:", "Another card"),
    (";".join(f"cards.c{n}.new = true" for n in range(201)), "cards:", "at most 200"),
    (GLEAN + "{ do = 'drwa' }", "cards.glean.effect.do:", "Did you mean 'draw'?"),
    (GLEAN + "{ do = 'draw' }", "cards.glean.effect.do:", "needs a `when`"),
    (GLEAN + "{ when = 'played', do = 'ban' }", "cards.glean.effect.do:", "takes no `when`"),
    (GLEAN + "{ do = 'ban' }", "cards.glean.effect.what:", "Choose from summoning-in"),
    (
        GLEAN + "{ when = 'revealed', do = 'draw' }",
        "cards.glean.effect.when:",
        "Choose from played",
    ),
    (GLEAN + "{ when = 'kills', do = 'kill' }", "cards.glean.effect.do:", "cannot go with"),
    (GLEAN + "{ when = 'played', do = 'draw', to = 'here' }", "cards.glean.effect.to:", "can have"),
    (GLEAN + "{ when = 'played', do = 'draw', amount = 0 }", "cards.glean.effect.amount:", "1 to"),
    (GLEAN + "{ when = 'played', " + TOO_DEEP, "cards.glean.effect.then.then.then:", "cannot go"),
    (GLEAN + f"[{', '.join([CHOICE] * 4)}]", "cards.glean.effect:", "at most 12 sentences"),
    (GLEAN + f"[{ONCE}, {ONCE}]", "cards.glean.effect:", "Only one"),
    ("gods.khorne.starting_vp = 50", "gods.khorne.starting_vp:", "below the 50 VP"),
    ("gods.khorne.starting_upgrades = ['lepers']", "gods.khorne.starting_upgrades:", "bloodsworn"),
    ("gods.khorne.counter.name = 'ban-hits'", "gods.khorne.counter.name:", "not a dial condition"),
    ("gods.khorne.cultist.cost = 0", "gods.khorne.cultist.cost:", "at least 1"),
    ("upgrades.horned-rat.vermin-lord.effect.cost = 0", "upgrades.horned-rat.", "at least 1"),
    ("gods.khorne.power = 0", "gods.khorne.power:", "never take a turn"),
    ("gods.khorne.dial.10.threat = 1", "gods.khorne.dial:", "0 to 9"),
    ("gods.khorne.dial.2.threat = -1", "gods.khorne.dial.2.threat:", "at least 0"),
    ("gods.khorne.dial.9.reward = 'vp'", "gods.khorne.dial:", "must end with"),
    ("gods.khorne.dial.9.threat = 40", "gods.khorne.dial.9.threat:", "has no Threat"),
    ("gods.khorne.dial.0.reward = 'vp'", "gods.khorne.dial.0.reward:", "never given"),
    ("gods.khorne.dial.2.reward = 'victory'", "gods.khorne.dial.2.reward:", "Only the last"),
    ("gods.khorne.dial.2.reward = 'place-tokens'", "gods.khorne.dial.2.token:", "needs one of"),
    ("gods.khorne.dial.1.token = 'hero'", "gods.khorne.dial.1.token:", "Only place-tokens"),
    ("gods.khorne.dial = [{}, { reward = 'victory' }]", "gods.khorne.dial.0.threat:", "missing"),
    ("regions.norsca.adjacent = []", "regions.troll-country.adjacent:", "both sides"),
    ("regions.norsca.adjacent = ['norsca']", "regions.norsca.adjacent:", "itself"),
    (NO_RAT_CARDS, "cards:", "horned-rat must have at least 3"),
    (
        "old_world.call-to-arms.copies = 0; old_world.vermin-outbreak.copies = 0",
        "old_world:",
        "realm-of-chaos Old World deck must have at least 8",
    ),
    ("old_world.skavengers.replaces = 'witch-hunters'", "old_world.skavengers.", "expert"),
]


@pytest.mark.parametrize(("text", "key", "problem"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_is_refused_with_the_file_the_key_and_the_cause(written, text, key, problem):
    path = written(text)
    with pytest.raises(ContentError) as refused:
        load_content(path)
    assert str(refused.value).startswith(f"{path}: {key}")
    assert problem in str(refused.value)


@pytest.mark.parametrize("text", [text for text, _, _ in MISTAKES], ids=range(len(MISTAKES)))
def test_every_mistake_can_be_told_in_hungarian(text):
    with pytest.raises(Mistake) as refused:
        content_from_text(text.replace(";", "\n"))
    for problem in refused.value.problems:
        assert problem.worded(Phrasebook("hu")) != str(problem)


@pytest.mark.parametrize(
    ("section", "key"), [("regions", "tilea"), ("gods", "nurgle"), ("upgrades", "base")]
)
def test_whole_content_with_a_part_missing_is_refused(section, key):
    data = builtin().model_dump()
    del data[section][key]
    with pytest.raises(ContentError, match=rf"{section}\.{key}: This is missing"):
        check_content(Content.model_validate(data))


@pytest.mark.parametrize("seed", range(12))
def test_content_that_passes_the_checks_can_be_played_to_an_end(seed):
    assert play_through(random_content(seed), seed).result is not None


@pytest.mark.parametrize(
    ("name", "problem"), [("Grave Wind", "An id is"), ("lepers", "Another card at the same table")]
)
def test_stored_content_may_have_any_id_that_is_well_formed_and_names_one_card(name, problem):
    cards = builtin().cards | {name: builtin().cards["teleport"]}
    fields = {field: getattr(builtin(), field) for field in Content.model_fields}
    with pytest.raises(ContentError, match=problem):
        check_content(Content(**fields | {"cards": cards}))
