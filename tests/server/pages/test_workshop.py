import html
import json
import re
import tomllib
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest
from fastapi.testclient import TestClient

from citow.content import builtin, grammar, sentences
from citow.content.model import Content
from citow.engine.effects import UNIQUE
from citow.formats.content import changed_content, content_from_text, load_content
from citow.formats.content.export import as_changes
from citow.server.app import create_app
from citow.server.http.limits import Allowance, Limits
from citow.server.pages.workshop.box import Box
from citow.server.pages.workshop.items import CARD_KINDS, plain
from citow.server.pages.workshop.parts import one_of_a_kind, sentence
from citow.server.store.database import open_database
from citow.server.tables.service import Tables
from citow.text import Speaker
from tests.text.speakers import each_language

NEW_CARDS = Path(__file__).parents[3] / "examples" / "new-cards.toml"
DRAWS = {"when": "played", "do": "draw", "amount": 2}
GRAVE_WIND = {"title": {"en": "Grave Wind"}, "god": "nurgle", "set": "base", "cost": 1, "copies": 2}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('workshop') / 'games.db'}"
    app = lambda database: create_app(Tables(database, builtin()))  # noqa: E731
    with closing(open_database(url)) as database, TestClient(app(database)) as client:
        yield client


class Owner:
    """Does what the page's script does: keeps the set, and sends it with every request."""

    def __init__(self, client, language="en"):
        self.client, self.language = client, language
        self.set = {"changes": {"name": "Mine"}, "checked": [], "drafts": {}}

    def ask(self, action=None, **view):
        body = json.dumps({**self.set, "view": view, "action": action})
        headers = {"Accept-Language": self.language}
        response = self.client.post("/parts/workshop/view", content=body, headers=headers)
        self.answer = response.raise_for_status().json()
        self.set = self.answer["set"] or self.set
        self.text = " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.answer["html"])).split())
        return self

    def edit(self, item, **changes):
        self.set["drafts"][item] = self.ask(item=item, mode="edit").answer["draft"] | changes
        return self.ask(item=item, mode="edit")

    def save(self, item, **changes):
        return self.edit(item, **changes).ask("save", item=item, mode="edit")

    @property
    def changes(self):
        return {key: one for key, one in self.set["changes"].items() if key != "name"}


@pytest.fixture
def owner(client):
    return Owner(client)


def labelled(group, speaker):
    """Every label in a group and within it. A missing one raises KeyError."""
    for part in group.parts:
        assert part.label(speaker)
        assert not part.addition or part.label(speaker, "add")
        if part.slot.words:
            words = [label for _, label in part.choices(speaker)]
            assert len(set(words)) == len(words)
        yield part.key
        for inner in part.groups:
            yield from labelled(inner, speaker)


def drafts_of_every_shape(holder):
    for verb, kinds in grammar.LASTING.items():
        for name in kinds:
            yield {"do": verb, "number": name, "what": name, "who": "each-god"}
    for when in grammar.TRIGGERS:
        yield {"when": when, "do": "draw", "who": "each-god", "per": {"of": "hand"}}
    when = {"card": "played", "upgrade": "summons", "old-world": "revealed"}[holder]
    for verb in grammar.ACTIONS:
        for where in ("here", "anywhere", "named"):
            yield {"when": when, "do": verb, "where": where, "whose": "any"}
    for of in grammar.SUBJECTS:
        yield {"when": "after-battle", "do": "draw", "if": [{"of": of, "where": "anywhere"}]}


@each_language
def test_every_part_and_word_of_the_grammar_has_a_label(language):
    speaker = Speaker(language)
    groups = [one_of_a_kind({"name": name}, (), kind.fits) for name, kind in UNIQUE.items()]
    for holder in CARD_KINDS:
        groups += [sentence(one, (), grammar.on(holder)) for one in drafts_of_every_shape(holder)]
    seen = {key for group in groups for key in labelled(group, speaker)}

    models = (sentences.Sentence, sentences.Fact)
    keys = {field.alias or key for one in models for key, field in one.model_fields.items()}
    assert keys - seen == {"asks"}
    for key, words in {
        "when": sentences.When,
        "do": sentences.Verb,
        "number": sentences.Quantity,
        "what": sentences.Banned,
        "who": sentences.Who,
        "where": sentences.Where,
        "of": sentences.Subject,
    }.items():
        assert [
            one for one in get_args(words) if not speaker.has(f"workshop.word.{key}.{one}")
        ] == []


def test_every_item_comes_out_of_its_form_as_it_went_in():
    content = load_content(NEW_CARDS)
    box, data = Box(content, "hu"), plain(content)
    for item in box.items.values():
        form = item.form(item.draft(box.data) | {"sure": False}, box.speaker)
        assert form.is_finished, item.id
        assert item.put(form, data) == item.id
        for group in (*form.groups.values(), *form.rows):
            assert set(labelled(group, box.speaker)) >= group.kept.keys() - {"asks"}
    assert as_changes(Content.model_validate(data)) == as_changes(content)


@pytest.mark.parametrize(
    "item", ["doomwheel", "khorne/sheet", "horned-rat/dial", "nurgle/daemon", "kislev/region"]
)
def test_each_kind_of_item_is_drawn_in_hungarian(client, item):
    owner = Owner(client, "hu")
    assert "A tiéd is ilyen?" in owner.ask(item=item).text
    assert "Mentés" in owner.ask(item=item, mode="edit").text
    assert "Még hiányzik" not in owner.text


def test_a_deck_is_checked_from_the_least_certain_card_on(owner):
    grades = [one.grade(plain(builtin())) for one in Box(builtin(), "en").deck("nurgle-base").items]
    assert grades == sorted(grades, reverse=True) and len(set(grades)) > 1

    first = owner.ask(deck="horned-rat-horned-rat").answer["view"]["item"]
    assert "0 of 13 checked" in owner.text
    second = owner.ask("match", item=first).answer["view"]["item"]
    assert "1 of 13 checked" in owner.text
    owner.ask("take-out", item=second)
    assert owner.changes == {"cards": {first: {"grade": "A"}, second: {"copies": 0}}}
    assert owner.ask("restore", item=first).ask("restore", item=second).changes == {}
    assert "0 of 13 checked" in owner.text


def test_an_address_that_names_nothing_shows_the_whole_box(owner):
    assert "Check my box" in owner.ask(item="Nope!", deck="?", mode="x").text


def test_what_has_no_grade_is_checked_without_changing_the_set(owner):
    assert owner.ask("match", item="kislev/region").changes == {}
    assert "1 of 9 checked" in owner.text


def test_a_new_card_is_saved_only_when_nothing_is_missing(owner):
    owner.save("new/card/1", effect=[{"when": "played", "do": "roll"}])
    assert owner.changes == {} and "new/card/1" in owner.set["drafts"]
    assert (
        "Still missing: English title God Cost Effect 1 → Succeeds on at least"
        " Effect 1 → On a success → What happens"
    ) in owner.text

    owner.save("new/card/1", **GRAVE_WIND, effect=[DRAWS])
    assert owner.answer["view"] == {"deck": "nurgle-base", "item": "grave-wind", "mode": ""}
    assert owner.set["drafts"] == {} and "On play: draw 2 cards." in owner.text
    owner.save("new/card/2", **GRAVE_WIND).save(
        "new/card/3", **GRAVE_WIND | {"title": {"hu": "風"}}
    )
    assert list(owner.changes["cards"]) == ["grave-wind", "grave-wind-2", "card"]
    assert owner.ask(mode="print").text.count("Grave Wind") == 4


def test_a_part_that_stops_fitting_is_named_and_left_out(owner):
    effect = DRAWS | {"tokens": ["hero"], "asks": "remove-token"}
    owner.edit("new/card/1", **GRAVE_WIND, effect=[effect])
    assert "Left out, as it no longer fits: Tokens." in owner.text
    assert owner.save("new/card/1").changes["cards"]["grave-wind"]["effect"] == [DRAWS]


def test_a_card_never_lies(owner):
    owner.edit("base/bloodthirster", text={"en": "Counts as 4."})
    warning = "Counts as 4. The text has changed, but the effect has not. What it does in play"
    assert re.search(f"{warning} [^.]* 3 ", owner.text)
    assert "What it does in play" in owner.save("base/bloodthirster").text
    owner.edit("base/bloodthirster", effect=[{"do": "raise", "number": "dice"}])
    assert "The effect has changed, but your text has not." in owner.text


def test_an_owners_words_stay_text(owner):
    words = {"en": "<img src=x> {cost} '\"", "hu": "</textarea><img src=x>"}
    owner.edit("new/card/1", **GRAVE_WIND | {"title": words, "text": words})
    pages = [owner.answer["html"], owner.ask().answer["html"]]
    pages += [owner.save("new/card/1").answer["html"], owner.ask(mode="print").answer["html"]]
    pages += [owner.ask(item="new/card/2", mode="edit").answer["html"], owner.ask().answer["html"]]
    assert not any("<img" in page for page in pages)
    assert words["en"] in owner.text


def test_what_would_make_the_set_unplayable_is_refused_and_the_draft_kept(owner):
    owner.save("house/rules", winning_vp=20, khorne={"starting_vp": 25})
    assert owner.answer["refused"] == "A god must start below the 20 VP that win."
    assert owner.changes == {} and owner.set["drafts"]["house/rules"]["winning_vp"] == 20

    once = {"when": "dominates", "do": "draw", "once": "round"}
    owner.save("doomwheel", effect=[once, once])
    assert owner.answer["refused"] == "Only one of a card’s effects can be “once a round”."
    assert owner.answer["refused"] in owner.text and owner.changes == {}


@pytest.mark.parametrize("odd", [[[1]], {"of": [], "name": {}, "when": [0], "en": "\ud800"}, 7])
def test_a_draft_of_any_shape_is_drawn(owner, odd):
    keys = ("title", "text", "effect", "steps", "ruin", "counter", "khorne", "god", "adjacent")
    for item in ("new/card/1", "khorne/dial", "khorne/sheet", "kislev/region", "house/rules"):
        owner.set["drafts"][item] = dict.fromkeys(keys, odd) | {"effect": [odd]}
        assert "Still missing" in owner.ask(item=item, mode="edit").text


def test_a_set_loads_back_unchanged_from_its_file_and_its_link(owner, client):
    owner.save("new/upgrade/1", title={"hu": 'Ő "\\'}, god="khorne", set="morrslieb")
    rules = {"starting_vp": 5, "starting_upgrades": ["o"]}
    second = {"second_counter": {"name": "counter-for-kill"}}
    owner.save("house/rules", winning_vp=40, khorne=rules, nurgle=second)
    owner.save("norsca/region", adjacent=["kislev"])
    owner.save("horned-rat/dial", steps=[{"threat": 1}, {"threat": 4, "reward": "vp", "amount": 3}])
    changes = owner.set["changes"]
    content = changed_content(changes)
    assert content.gods["khorne"].starting_upgrades == ("o",) and content.board.winning_vp == 40
    assert content.regions["troll-country"].adjacent == ("kislev",)
    assert (len(content.gods["horned-rat"].dial), content.gods["horned-rat"].dial_grade) == (3, "A")

    file = client.post("/parts/workshop/saved", json=changes).text
    assert content_from_text(file) == content and tomllib.loads(file) == changes
    link = client.post("/api/sets", json={"content": file}).json()["id"]
    for text in (file, client.get(f"/api/sets/{link}").text):
        assert client.post("/parts/workshop/opened", content=text).json() == changes


def test_a_bad_file_is_refused_with_its_place_and_cause(client):
    refused = client.post("/parts/workshop/opened", content="[cards.doomwheel]\ncost = 99")
    assert refused.status_code == 422
    assert "cards.doomwheel.cost: This must be at most 12, not 99." in refused.json()["detail"]


def test_a_stored_set_that_is_refused_can_still_be_saved_as_a_file(client):
    changes = {"cards": {"doomwheel": {"effect": [{"do": "draw"}]}}}
    refused = client.post("/parts/workshop/view", json={"changes": changes}).json()
    assert refused["code"] == "bad-set" and "cards.doomwheel.effect.do" in refused["detail"]
    assert tomllib.loads(client.post("/parts/workshop/saved", json=changes).text) == changes
    for unwritable in ('{"name": null}', '{"name": "\\ud800"}', "[]"):
        assert client.post("/parts/workshop/saved", content=unwritable).status_code == 422


def test_the_workshop_is_metered(tables):
    limits = Limits(workshop_per_minute=Allowance(remote=1, local=1))
    with TestClient(create_app(tables, limits=limits)) as client:
        first, second = (client.post("/parts/workshop/saved", json={}) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 429)
