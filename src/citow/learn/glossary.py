"""The glossary, and our rulings on points that the sources leave open."""

from typing import Final, NamedTuple

from citow.content.ids import LANGUAGES
from citow.formats.names import fold
from citow.learn.rulebook import facts
from citow.text import Speaker
from citow.text.phrasebook import catalogue

# The cards with which each ruling is also shown.
CARDS_RULED_ON: Final = {
    "who-is-asked": (),
    "discard-piles": (),
    "dice-gained-and-lost": ("festering-fever", "hate"),
    "parting-hits": ("base/plaguebearers",),
    "controlled-upgrade": ("soporific-musk", "base/keeper-of-secrets"),
    "killed-keeper": ("base/keeper-of-secrets",),
    "rat-ogres": ("horned-rat/rat-ogres",),
    "extra-battles": ("rampage", "doomwheel"),
    "warrens-erupt": ("the-warrens-erupt",),
    "hate": ("hate", "joyous-surrender"),
    "degenerate-royalty": ("degenerate-royalty",),
    "skulltaker": ("skulltaker",),
    "surcharges": ("temporal-stasis", "choking-stench"),
    "swaps": ("transmogrify", "morrslieb/fall-from-grace"),
    "card-spaces": ("the-horned-ones-due", "the-horned-ones-due-revised"),
    "mystical-disregard": ("morrslieb/mystical-disregard",),
    "cavalcade-of-decay": ("morrslieb/cavalcade-of-decay",),
    "pairs-of-regions": ("dwarf-trollslayers", "the-horned-ones-due"),
    "teclis": ("teclis-aids-the-empire",),
}


class Term(NamedTuple):
    id: str
    name: str
    text: str
    translations: dict[str, str]  # by language


class Ruling(NamedTuple):
    id: str
    title: str
    text: str


def other_speakers(speaker: Speaker) -> list[Speaker]:
    return [Speaker(other, speaker.rules) for other in LANGUAGES if other != speaker.language]


def glossary(speaker: Speaker) -> list[Term]:
    """In alphabetical order."""
    values, others = facts(speaker), other_speakers(speaker)
    keys = [key.split(".") for key in catalogue(speaker.language) if key.startswith("glossary.")]
    terms = [
        Term(
            term,
            speaker.say(f"glossary.{term}.name"),
            speaker.say(f"glossary.{term}.text", **values),
            {other.language: other.say(f"glossary.{term}.name") for other in others},
        )
        for _, term, part in keys
        if part == "name"
    ]
    return sorted(terms, key=lambda term: fold(term.name))


def token_term(speaker: Speaker, token: str) -> Term:
    translations = {other.language: other.name(token) for other in other_speakers(speaker)}
    return Term(token, speaker.name(token), speaker.say(f"reference.token.{token}"), translations)


def ruling(speaker: Speaker, name: str) -> Ruling:
    title, text = (speaker.say(f"interpretation.{name}.{part}") for part in ("title", "text"))
    return Ruling(name, title, text)
