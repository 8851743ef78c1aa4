"""The catalogues agree with each other and with the code that uses them."""

import re
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest

import citow
from citow.content.ids import GODS, KINDS, LANGUAGES, PHASES, REGIONS, TOKENS
from citow.text import Speaker
from citow.text.phrasebook import catalogue
from tests.text.speakers import each_language

SOURCE = Path(citow.__file__).parent
SAY = re.compile(r"""\b(?:say|t|_)\(\s*["']([a-z][\w-]*(?:\.[\w-]+)+)["']\s*[,)]""")
# A key that is finished at run time: f"a.b.{kind}" in Python, "a.b." ~ kind in a template.
SAY_FAMILY = re.compile(r"""\b(?:say|t)\(\s*f?["']([a-z][\w.-]*\.)(?:\{|["']\s*~)""")
GRAMMAR = ("noun.", "form.")


def fields(message):
    return [(field, spec) for _, field, spec, _ in Formatter().parse(message) if field is not None]


def placeholders(language):
    """The placeholders of each message, with the plural forms of a message taken together."""
    found = defaultdict(set)
    for key, message in catalogue(language).items():
        if key.startswith(GRAMMAR):
            continue
        stem = key.rpartition(".")[0]
        plural = re.search(r"\.(\d+|one|other)$", key) and f"{stem}.other" in catalogue(language)
        names = found[stem if plural else key]
        for field, spec in fields(message):
            names |= {field, *re.findall(r"{(\w+)}", spec)}
    return found


def test_every_message_exists_in_both_languages():
    assert set(placeholders("en")) ^ set(placeholders("hu")) == set()


def test_both_languages_use_the_same_placeholders():
    english, hungarian = placeholders("en"), placeholders("hu")
    assert {key for key in english if (english[key] ^ hungarian[key]) - {"count"}} == set()


def test_every_noun_exists_in_both_languages():
    english, hungarian = (
        {key for key in catalogue(language) if re.fullmatch(r"noun\..*\.name", key)}
        for language in LANGUAGES
    )
    assert english == hungarian


def named_in_source(pattern):
    paths = [path for kind in ("*.py", "*.html", "*.svg") for path in SOURCE.rglob(kind)]
    keys = {key for path in paths for key in pattern.findall(path.read_text(encoding="utf-8"))}
    assert keys
    return keys


@each_language
def test_every_key_named_in_source_or_templates_exists(language):
    speaker = Speaker(language)
    assert {key for key in named_in_source(SAY) if not speaker.has(key)} == set()


def test_every_family_of_keys_named_in_source_or_templates_exists():
    families = named_in_source(SAY_FAMILY)
    found = {family for family in families for key in catalogue("en") if key.startswith(family)}
    assert families - found == set()


@each_language
def test_every_placeholder_asks_for_a_form_that_exists(language):
    forms = {key.rpartition(".")[2] for key in catalogue(language) if key.startswith(GRAMMAR)}
    forms |= {"or", *{"en": ["a"], "hu": ["article", "onto", "title"]}[language]}
    unknown = {
        (key, form)
        for key, message in catalogue(language).items()
        for _, spec in fields(message)
        for form in spec.split(":")
        if form and form not in forms and not form.startswith("#{")
        if f"noun.{form.removeprefix('#')}.name" not in catalogue(language)
    }
    assert unknown == set()


@pytest.mark.parametrize(
    "dodge",
    [
        pytest.param(r"\w\((z|s|e?k|t)\)|\ba/az\b", id="a letter in brackets"),
        pytest.param(r"\b[Aa]z? [„]?\{(?!\w+:#)", id="a fixed article before a placeholder"),
        pytest.param(r"\b[Kk]ör\b", id="kör for a round"),
        pytest.param(r"\}-?[a-záéíóöőúüű]", id="a fixed suffix after a placeholder"),
    ],
)
def test_hungarian_never_dodges_an_article_or_a_suffix(dodge):
    assert {key for key, message in catalogue("hu").items() if re.search(dodge, message)} == set()


@each_language
@pytest.mark.parametrize(
    ("nouns", "forms"),
    [
        (GODS, "name the object to from with at as"),
        (REGIONS, "name the object in into from"),
        (PHASES, "name the object in"),
        (TOKENS + KINDS, "name plural object with to for"),
    ],
)
def test_every_noun_has_the_forms_of_its_kind(language, nouns, forms):
    speaker = Speaker(language)
    for form in forms.split():
        assert len({speaker.noun(noun, form) for noun in nouns}) == len(nouns)


def test_a_hungarian_role_takes_no_article():
    roles = [message for key, message in catalogue("hu").items() if re.match(r"noun.*\.as$", key)]
    assert "Szarvas Patkányként" in roles
    assert [role for role in roles if re.match(r"[Aa]z? ", role)] == []
