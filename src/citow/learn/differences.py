"""How a set differs from the built-in game, in words."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from citow.content import Content, builtin
from citow.content.ids import KINDS, REGIONS, TOKENS, GodId, KindId, RegionId, spelling
from citow.content.model import ChaosCard, DialStep, OldWorldCard
from citow.content.variants import is_variant
from citow.engine.rules import Rules
from citow.engine.set_up import table_rules
from citow.learn.cards import GalleryCard, gallery
from citow.text import Speaker
from citow.text.cards import effect_text

T = TypeVar("T")
# What a player can read off one component, by the key of its label.
Readings = dict[str, object]


class Change(NamedTuple):
    label: str
    now: str
    before: str


class Changed(NamedTuple):
    """The board, a region, a god or a follower."""

    title: str
    changes: list[Change]
    god: str | None = None


class ChangedCard(NamedTuple):
    face: GalleryCard
    is_new: bool
    changes: list[Change]


class Differences(NamedTuple):
    components: list[Changed]
    cards: list[ChangedCard]
    # Cards that differ only in their grade.
    alike: list[GalleryCard]

    def in_play(self) -> "Differences":
        cards = [one for one in self.cards if one.face.is_in_play]
        return self._replace(cards=cards, alike=[face for face in self.alike if face.is_in_play])


def set_name(content: Content, speaker: Speaker) -> str | None:
    """None for the built-in cards, of any release."""
    return content.name or (speaker.say("sets.unnamed") if is_variant(content) else None)


def differences(rules: Rules, language: str) -> Differences:
    """In all cards, and in the other components that are at this table."""
    usual = table_rules(rules.god_ids, rules.options.model_dump(), builtin())
    speakers = Speaker(language, rules), Speaker(language, usual)
    found = Differences([one for one in _components(rules, *speakers) if one.changes], [], [])
    old_faces = {face.id: face for face in gallery(usual, language)}
    for face in gallery(rules, language):
        old = old_faces.get(face.id)
        if old is None:
            found.cards.append(ChangedCard(face, True, []))
        elif changes := _changes(face.speaker, _card, face, old):
            found.cards.append(ChangedCard(face, False, changes))
        elif face.card.grade != old.card.grade:
            found.alike.append(face)
    return found


def head_start(speaker: Speaker, god: GodId) -> str:
    """What a house rule gives a god at set-up, as sentences. Usually nothing."""
    vp, upgrades = speaker.content.gods[god].starting_vp, _starting_upgrades(speaker, god)
    if not vp and not upgrades:
        return ""
    return speaker.say_fitting("sets.head-start", {"god": god, "vp": vp, "upgrades": upgrades})


def _starting_upgrades(speaker: Speaker, god: GodId) -> list[str]:
    names = speaker.content.gods[god].starting_upgrades or ()
    cards = speaker.content.every_card if speaker.rules is None else speaker.rules.upgrades
    return list(dict.fromkeys(speaker.title(card) for card in cards if spelling(card) in names))


def _components(rules: Rules, speaker: Speaker, usual: Speaker) -> Iterator[Changed]:
    def compared(read: Callable[[Speaker], Readings]) -> list[Change]:
        return _changes(speaker, read, speaker, usual)

    yield Changed(speaker.say("sets.board"), compared(_board))
    for god in rules.god_ids:
        yield Changed(speaker.name(god), compared(partial(_god, god)), god)
        for kind in KINDS:
            title = speaker.translated(rules.content.gods[god].follower(kind).title)
            yield Changed(title, compared(partial(_follower, god, kind)), god)
    for region in REGIONS:
        yield Changed(speaker.name(region), compared(partial(_region, region)))


def _changes(speaker: Speaker, read: Callable[[T], Readings], new: T, old: T) -> list[Change]:
    def worded(value: object) -> str:
        if isinstance(value, bool):
            return speaker.say("sets.yes" if value else "sets.no")
        text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        return text or speaker.say("sets.none")

    before = read(old)
    return [
        Change(speaker.say(label), worded(value), worded(before[label]))
        for label, value in read(new).items()
        if value != before.get(label, value)
    ]


def _board(speaker: Speaker) -> Readings:
    board = speaker.content.board
    supply = [speaker.say("region.tokens", amount=board.supply[one], token=one) for one in TOKENS]
    return {
        "sets.label.winning-vp": speaker.winning_vp,
        "ruination.ruiners": board.ruiner,
        "sets.label.supply": supply,
        "sets.label.rat-skaven": board.skaven_with_the_rat,
    }


def _region(name: RegionId, speaker: Speaker) -> Readings:
    region = speaker.content.regions[name]
    return {
        "reference.table.value": region.value,
        "region.populous": region.populous,
        "region.borders": [speaker.name(other) for other in REGIONS if other in region.adjacent],
        "ruination.title": [f"{first}/{second}" for first, second in region.ruin],
    }


def _god(god: GodId, speaker: Speaker) -> Readings:
    sheet = speaker.content.gods[god]
    return {
        "sets.label.starting-vp": sheet.starting_vp or 0,
        "sets.label.starting-upgrades": _starting_upgrades(speaker, god),
        "stat.power": sheet.power,
        "sets.label.draw": speaker.draw_rule(god),
        "sets.label.corrupts": sheet.corrupts,
        "sheet.counters": speaker.counter_condition(god),
        "sets.label.rewards": [speaker.reward(step) for step in sheet.dial[1:]],
        "stat.threat": _threats(sheet.dial),
    }


def _threats(dial: tuple[DialStep, ...]) -> list[int]:
    return [step.threat for step in dial if step.threat is not None]


def _follower(god: GodId, kind: KindId, speaker: Speaker) -> Readings:
    follower = speaker.content.gods[god].follower(kind)
    return {
        "sets.label.title": speaker.translated(follower.title),
        "reference.table.count": follower.count,
        "card.cost": follower.cost,
        "stat.attack": follower.attack,
        "stat.defence": follower.defence,
    }


def _card(face: GalleryCard) -> Readings:
    card, speaker = face.card, face.speaker
    readings: Readings = {
        "sets.label.title": face.title,
        "sets.label.effect": effect_text(speaker, card),
        "sets.label.own-words": face.engine_text is not None,
        "reference.gallery.god": face.god and speaker.name(face.god),
        "reference.gallery.set": speaker.say(f"reference.gallery.sets.{face.set}"),
    }
    if isinstance(card, ChaosCard):
        readings |= {"card.cost": card.cost, "card.magic": card.magic, "card.copies": card.copies}
    if isinstance(card, OldWorldCard):
        readings |= {
            "card.copies": card.copies,
            "sets.label.comet": card.comet,
            "sets.label.discard": card.discard,
            "sets.label.replaces": speaker.title(card.replaces) if card.replaces else "",
        }
    return readings
