"""The numbered rules, the player aid, the glossary, and our rulings where the sources are silent.

Words come from the catalogues, and numbers from the game.
"""

from typing import Final, NamedTuple, get_args

from citow.content import builtin
from citow.content.ids import GODS, LANGUAGES, PHASES, REGIONS, TOKENS
from citow.content.model import God
from citow.engine.chance import LOWEST_HIT
from citow.engine.constants import MAX_POWER, RUIN_AT, RUINATION_CARDS
from citow.engine.options import Options
from citow.engine.rules import Rules
from citow.engine.set_up import FEWEST_GODS, STARTING_HAND, old_world_deck_size
from citow.formats.names import fold
from citow.learn.links import COUNTER_RULES
from citow.text import Speaker
from citow.text.phrasebook import keys_under

# The chapters that follow the numbered rules.
TABLES: Final = (
    "tokens",
    "map",
    "followers",
    "dials",
    "ruination",
    "options",
    "rulings",
    "glossary",
)
_EARNERS: Final = {COUNTER_RULES[god]: god for god in GODS}

STEPS_A_ROUND_AT_MOST: Final = 2

# The cards that matter most to the advice, for each set.
KEY_CARDS: Final = {
    "khorne": {
        "base": ("blood-frenzy", "reborn-in-blood", "base/bloodletters"),
        "morrslieb": ("rampage", "hate", "skulltaker", "morrslieb/bloodletters"),
    },
    "nurgle": {
        "base": ("rain-of-pus", "influenza", "base/provender-of-ruin"),
        "morrslieb": ("creeping-death", "festering-fever", "choking-stench"),
    },
    "tzeentch": {
        "base": ("teleport", "changer-of-ways", "warp-shield"),
        "morrslieb": ("warpstorm", "convocation", "morrslieb/horrors"),
    },
    "slaanesh": {
        "base": ("dark-influence", "field-of-ecstasy", "base/seductresses"),
        "morrslieb": ("ascension-to-power", "pleasure-shield", "morrslieb/keeper-of-secrets"),
    },
    "horned-rat": {
        "base": ("grey-seer", "skitterleap", "verminous-horde"),
        "morrslieb": (),
    },
}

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


def _numbered(letter: str, last: int, first: int = 1) -> tuple[str, ...]:
    return tuple(f"{letter}{number}" for number in range(first, last + 1))


CHAPTERS: Final = {
    "set-up": _numbered("S", 4),
    "old-world": _numbered("O", 3),
    "draw": _numbered("D", 2),
    "summoning": _numbered("U", 5),
    "battle": _numbered("B", 7),
    "corruption": _numbered("R", 8),
    "end": _numbered("E", 6),
    "counters": _numbered("T", 5),
    "cards": _numbered("C", 6, first=0),
    "rat": _numbered("H", 7),
}
RULE_IDS: Final = tuple(name for names in CHAPTERS.values() for name in names)


class Rule(NamedTuple):
    id: str
    title: str
    text: str
    example: str | None = None


def rule_title(speaker: Speaker, name: str) -> str:
    return speaker.say(f"rule.{name}.title")


def rule(speaker: Speaker, name: str) -> Rule:
    """A rule as it holds with the speaker's content and options."""
    values = facts(speaker)
    if god := _EARNERS.get(name):
        condition = speaker.counter_condition(god)
        # Our remarks are about the built-in condition, which an owner may have replaced.
        if speaker.content.gods[god].counter != builtin().gods[god].counter:
            return Rule(name, rule_title(speaker, name), condition)
        values["condition"] = condition
    example = speaker.variant(f"rule.{name}.example", values)
    return Rule(
        name,
        rule_title(speaker, name),
        speaker.say_fitting(f"rule.{name}.text", values),
        speaker.say(example, **values) if speaker.has(example) else None,
    )


def chapter_title(speaker: Speaker, chapter: str) -> str:
    if chapter in PHASES:
        return f"{PHASES.index(chapter) + 1}. {speaker.name(chapter)}"
    return speaker.say(f"reference.chapter.{chapter}")


def facts(speaker: Speaker) -> dict[str, object]:
    """All that the text of a rule may quote, or vary with."""
    content = speaker.content
    options = Options() if speaker.rules is None else speaker.rules.options
    return {
        "gods": GODS,
        "regions": REGIONS,
        "fewest": FEWEST_GODS,
        "most": len(GODS),
        "hand": STARTING_HAND,
        "small_table_deck": old_world_deck_size(FEWEST_GODS),
        "large_table_deck": old_world_deck_size(len(GODS)),
        "max_power": MAX_POWER,
        "lowest_hit": LOWEST_HIT,
        "ruin_at": RUIN_AT,
        "ruins": RUINATION_CARDS,
        "winning_vp": speaker.winning_vp,
        "ruiner": content.board.ruiner,
        "powers": [
            speaker.say("phrase.share", god=god, amount=content.gods[god].power) for god in GODS
        ],
        "draws": _draw_rules(speaker),
        "supply": [
            speaker.say("region.tokens", amount=content.board.supply[token], token=token)
            for token in TOKENS
        ],
        "rat_skaven": content.board.skaven_with_the_rat,
        "rat_power": content.gods["horned-rat"].power,
        "rat_draw": speaker.draw_rule("horned-rat"),
        "base_cards": sum(card.copies for card in content.old_world.values() if card.set == "base"),
        "expert_cards": sum(one.copies for one in content.old_world.values() if one.set != "base"),
        "warpstones": options.starting_warpstones,
        "bare_region": options.starting_warpstones < Options().starting_warpstones,
        "plain_sixes": not options.exploding_sixes,
        "whole_round": options.ruiners == "round",
    }


def _draw_rules(speaker: Speaker) -> str:
    gods_by_rule: dict[str, list[str]] = {}
    for god in GODS:
        gods_by_rule.setdefault(speaker.draw_rule(god), []).append(god)
    return " ".join(
        speaker.say("rule.of-gods", gods=gods, count=len(gods), sentence=text[0].lower() + text[1:])
        for text, gods in gods_by_rule.items()
    )


def aid_facts(rules: Rules, speaker: Speaker) -> dict[str, object]:
    return facts(speaker) | {
        "gods": rules.god_ids,
        "rat": rules.with_the_rat,
        "deck": old_world_deck_size(len(rules.gods)),
    }


def aid_lines(rules: Rules, speaker: Speaker) -> dict[str, dict[str, str]]:
    """By chapter, then by rule. A rule that has no line is covered by another, or by a table."""
    values = aid_facts(rules, speaker)
    return {
        chapter: {
            name: speaker.say_fitting(f"aid.line.{name}", values)
            for name in names
            if speaker.has(f"aid.line.{name}")
        }
        for chapter, names in CHAPTERS.items()
    }


def pace(sheet: God) -> dict[str, int]:
    """The steps to a dial's victory, and the fewest rounds in which they can be turned (E5)."""
    steps = len(sheet.dial) - 1
    return {"steps": steps, "rounds": -(-steps // STEPS_A_ROUND_AT_MOST)}


def spelt(value: object) -> str:
    return str(value).lower()


# For each option, its values by their spelling, the default first.
OPTION_VALUES: Final[dict[str, dict[str, object]]] = {
    name: {
        spelt(value): value
        for value in (field.default, *(get_args(field.annotation) or (True, False)))
    }
    for name, field in Options.model_fields.items()
}


class Term(NamedTuple):
    id: str
    name: str
    text: str
    translations: dict[str, str]  # by language


def other_speakers(speaker: Speaker) -> list[Speaker]:
    return [Speaker(other, speaker.rules) for other in LANGUAGES if other != speaker.language]


def glossary(speaker: Speaker) -> list[Term]:
    """In alphabetical order."""
    values, others = facts(speaker), other_speakers(speaker)
    terms = [
        Term(
            term,
            speaker.say(f"glossary.{term}.name"),
            speaker.say(f"glossary.{term}.text", **values),
            {other.language: other.say(f"glossary.{term}.name") for other in others},
        )
        for term in keys_under(speaker.language, "glossary")
    ]
    return sorted(terms, key=lambda term: fold(term.name))


def token_term(speaker: Speaker, token: str) -> Term:
    translations = {other.language: other.name(token) for other in other_speakers(speaker)}
    return Term(token, speaker.name(token), speaker.say(f"reference.token.{token}"), translations)


def ruling(speaker: Speaker, name: str) -> Rule:
    title, text = (speaker.say(f"interpretation.{name}.{part}") for part in ("title", "text"))
    return Rule(name, title, text)
