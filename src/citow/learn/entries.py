"""Everything that a search can find."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine.rules import Rules
from citow.learn import rulebook
from citow.learn.cards import gallery, is_cost_reconstructed
from citow.learn.rulebook import chapter_title, facts
from citow.text import Speaker

_OVERVIEW: Final = ("aim", "round", "order")


class Entry(NamedTuple):
    page: str
    anchor: str
    place: tuple[str, ...]  # where it belongs, as headings
    title: str
    text: str


def entries(rules: Rules, speaker: Speaker) -> list[Entry]:
    return [*_words(speaker), *_rules(speaker), *_components(speaker), *_cards(rules, speaker)]


def _under(chapter: str, speaker: Speaker, anchor: str, title: str, text: str) -> Entry:
    return Entry("rules", anchor, (chapter_title(speaker, chapter),), title, text)


def _words(speaker: Speaker) -> Iterator[Entry]:
    for term in rulebook.glossary(speaker):
        yield _under("glossary", speaker, f"term-{term.id}", term.name, term.text)
    for token in TOKENS:
        term = rulebook.token_term(speaker, token)
        yield _under("tokens", speaker, f"token-{token}", term.name, term.text)


def _rules(speaker: Speaker) -> Iterator[Entry]:
    overview = [speaker.say(f"reference.overview.{part}", **facts(speaker)) for part in _OVERVIEW]
    yield Entry("rules", "overview", (), chapter_title(speaker, "overview"), " ".join(overview))
    for chapter in (*rulebook.CHAPTERS, *rulebook.TABLES):
        key = f"reference.lead.{chapter}"
        lead = speaker.say(key) if speaker.has(key) else ""
        yield Entry("rules", chapter, (), chapter_title(speaker, chapter), lead)
        for name in rulebook.CHAPTERS.get(chapter, ()):
            one = rulebook.rule(speaker, name)
            example = f" {speaker.say('reference.example')}: {one.example}" if one.example else ""
            yield _under(chapter, speaker, name, f"{name} {one.title}", one.text + example)
    for name in rulebook.CARDS_RULED_ON:
        one = rulebook.ruling(speaker, name)
        yield _under("rulings", speaker, f"ruling-{name}", one.title, one.text)
    for name, values in rulebook.OPTION_VALUES.items():
        choices = " / ".join(speaker.say(f"option.{name}.is-{value}") for value in values)
        title, text = speaker.say(f"option.{name}.name"), speaker.say(f"reference.option.{name}")
        yield _under("options", speaker, f"option-{name}", title, f"{choices}. {text}")


def _components(speaker: Speaker) -> Iterator[Entry]:
    for god in GODS:
        place = (speaker.say("guide-to.title"),)
        yield Entry("gods", god, place, speaker.name(god), speaker.say(f"guide-to.{god}.road"))
        for kind in KINDS:
            follower = speaker.content.gods[god].follower(kind)
            text = speaker.say("reference.follower", god=god, kind=kind, **follower.model_dump())
            if is_cost_reconstructed(follower):
                text += f" {speaker.say('card.reconstructed-cost')}"
            title = speaker.translated(follower.title)
            yield _under("followers", speaker, f"{god}-{kind}", title, text)
    for region in REGIONS:
        text = speaker.say_fitting("reference.region", speaker.content.regions[region].model_dump())
        yield _under("map", speaker, region, speaker.name(region), text)


def _cards(rules: Rules, speaker: Speaker) -> Iterator[Entry]:
    for card in gallery(rules, speaker.language):
        place = [speaker.say(f"card.deck.{card.deck}")]
        if card.god:
            place.append(speaker.name(card.god))
        if card.set != card.god:
            place.append(speaker.say(f"reference.gallery.sets.{card.set}"))
        if card.is_reconstructed:
            place.append(speaker.say("card.reconstructed"))
        yield Entry("cards", card.anchor, tuple(place), card.title, card.engine_text or card.text)
