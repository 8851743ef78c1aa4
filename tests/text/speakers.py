"""Speakers for a chosen table, and what every sentence must look like."""

import re

import pytest

from citow.content import Content, builtin
from citow.content.ids import GODS, LANGUAGES, REGIONS
from citow.engine.set_up import table_rules
from citow.text import Speaker

each_language = pytest.mark.parametrize("language", LANGUAGES)

RAW_IDS = "|".join([*GODS, *REGIONS, r"[a-z]+-(?:region|token)", "None", "False", "True"])
BLEMISH = re.compile(rf"[{{}}\[\]]|\b(?:{RAW_IDS})\b|  | [.,:]|\.\.|\b[Aa]z? „?Az? ")


def speaker_for(language, content=None, gods=GODS, **options):
    options = {"old_world": "mixed"} | options
    return Speaker(language, table_rules(gods, options, content or builtin()))


def changed(path, **changes):
    """The built-in content, with changes to the table at a dotted path."""
    table = data = builtin().model_dump(exclude_none=True)
    for key in path.split("."):
        table = table[key]
    table.update(changes)
    return Content.model_validate(data)


def assert_reads_well(text):
    assert text
    assert not text[0].islower(), text
    assert not BLEMISH.search(text), text
