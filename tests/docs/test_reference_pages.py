"""The examples on the pages about the API, positions and cards work, and their lists are whole."""

import doctest
import re
import tomllib
from pathlib import Path
from textwrap import dedent

import pytest
from typer.testing import CliRunner

import citow
from citow.cli import app
from citow.content import builtin
from citow.content.sentences import Fact, Sentence
from citow.formats.content import content_from_text
from citow.formats.content.checks import cards_of, speaker_for
from citow.formats.content.export import exported
from citow.formats.positions import model

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    return [dedent(code) for code in re.findall(rf"```{language}\n(.*?) *```", page(name), re.S)]


def rows(name, heading):
    """The cells of the table under a heading."""
    section = page(name).split(f"# {heading}\n")[1].split("\n#")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")][2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def test_the_python_examples_give_what_they_show():
    outcome = doctest.testfile(str(DOCS / "python-api.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("position", blocks("positions.md", "toml"), ids=["battle", "special"])
def test_an_example_position_plays_to_its_end(position):
    answer = citow.resolve(tomllib.loads(position))
    assert (answer["decision"], answer["dice_left"]) == (None, [])


@pytest.mark.parametrize(
    ("heading", "table"),
    [
        ("At the top", model.Position),
        ("A god, such as `[khorne]`", model.Sheet),
        ("A region, such as `[kislev]`", model.RegionTable),
        ("A god in a region, such as `kislev.nurgle`", model.Presence),
        ("A special figure", model.SpecialFigure),
    ],
)
def test_every_key_of_a_position_is_described(heading, table):
    described = {key for row in rows("positions.md", heading) for key in re.findall(r"\w+", row[0])}
    nested = (model.Sheet, model.RegionTable, model.Presence)
    assert described == {
        key for key, one in table.model_fields.items() if one.annotation not in nested
    }


def test_the_walk_through_of_a_correction_shows_what_really_happens(tmp_path, monkeypatch):
    built_in, correction = blocks("correcting-cards.md", "toml")
    assert built_in in exported(builtin())
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(correction, encoding="utf-8")
    command, _, output = blocks("correcting-cards.md", "console")[0].partition("\n")
    assert CliRunner().invoke(app, command.split()[2:]).stdout == output


def test_the_example_of_an_effect_reads_as_the_page_says():
    content = content_from_text(blocks("effects.md", "toml")[0])
    assert f"> {speaker_for(content, 'en').card_text('grave-wind')}\n" in page("effects.md")


def test_every_part_of_a_sentence_is_described():
    parts = [one.alias or key for key, one in (Sentence.model_fields | Fact.model_fields).items()]
    assert [part for part in parts if f"`{part}" not in page("effects.md")] == []


def test_every_card_is_listed_with_its_grade():
    headings = re.findall(r"## (.*(?:cards|upgrades))\n", page("card-data.md"))
    listed = [row[:2] for heading in headings for row in rows("card-data.md", heading)]
    assert sorted(listed) == sorted(
        [card.title["en"], card.grade] for _, card in cards_of(builtin())
    )
