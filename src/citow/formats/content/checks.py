"""Refusing content that could not be played to an end.

No choice of effects makes a game endless. Every round uses up an Old World card. Within a round a
summon costs power or uses up a discount, cards give only so much power, and a card fills a space or
uses up a replacement.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from typing import Final, get_args

from citow.content import Content, builtin
from citow.content.ids import GODS, KINDS, REGIONS, TOKENS, GodId
from citow.content.model import Card, CardSet, DialStep, God, Name
from citow.engine.constants import WINNING_VP
from citow.engine.effects import rules_for
from citow.engine.options import Options
from citow.engine.set_up import STARTING_HAND, old_world_deck_size
from citow.formats.content.effects import check_effects, check_named
from citow.formats.mistakes import Mistake, Place, Problem, quoted
from citow.formats.names import names_in
from citow.text import Speaker

# Saved games count what has happened under these names, and under the ids of cards.
RESERVED_ID: Final = re.compile(
    r"kills|placed|placed-in-step|dominated|counter|power-gained|(kept|sway|swayed)-\d"
)
ID: Final = re.compile(r"[a-z0-9-]{1,60}")
# Far beyond any printed deck, and within what a saved game can hold.
LARGEST_DECK: Final = 200
# Three gods need the most Old World cards, with the Rat or without; five bring every Chaos deck.
TABLES: Final = ((0, 1, 2), (0, 1, 4), (0, 1, 2, 3, 4))


def cards_of(content: Content) -> Iterator[tuple[Place, Card]]:
    yield from ((("cards", name), card) for name, card in content.cards.items())
    for card_set, upgrades in content.upgrades.items():
        yield from ((("upgrades", card_set, name), card) for name, card in upgrades.items())
    yield from ((("old_world", name), card) for name, card in content.old_world.items())


def speaker_for(content: Content, language: str) -> Speaker:
    return Speaker(language, rules_for(content, tuple(range(len(GODS))), Options()))


def check_playable(content: Content) -> None:
    _check_complete(content.regions, REGIONS, ("regions",))
    _check_complete(content.gods, GODS, ("gods",))
    _check_complete(content.upgrades, get_args(CardSet), ("upgrades",))
    _check_complete(content.board.supply, TOKENS, ("board", "supply"))
    if content.name is not None and not content.name.strip():
        raise _refuse(("name",), "empty")
    _check_borders(content)
    for god, sheet in content.gods.items():
        _check_god(sheet, ("gods", god))
        _check_house_rules(content, god)
    _check_cards(content)
    _check_decks(content)


def _check_complete(given: Collection[str], needed: Iterable[str], place: Place) -> None:
    for name in needed:
        if name not in given:
            raise _refuse((*place, name), "part-missing")


def _refuse(place: Place, key: str, /, **values: object) -> Mistake:
    return Mistake(place, Problem(f"content.{key}", **values))


def _check_borders(content: Content) -> None:
    for name, region in content.regions.items():
        place = ("regions", name, "adjacent")
        for other in region.adjacent:
            if other == name:
                raise _refuse(place, "own-border")
            if region.adjacent.count(other) > 1:
                raise _refuse(place, "listed-twice", name=other)
            if name not in content.regions[other].adjacent:
                raise _refuse(place, "one-way-border", name=name, neighbour=other)


def _check_title(title: Name, place: Place) -> None:
    if not title or not all(words.strip() for words in title.values()):
        raise _refuse((*place, "title"), "empty")


def _check_god(sheet: God, place: Place) -> None:
    if not sheet.power:
        raise _refuse((*place, "power"), "no-power")
    check_named(sheet.counter, names_in(builtin()), (*place, "counter"))
    for kind in KINDS:
        _check_title(sheet.follower(kind).title, (*place, kind))
    *steps, last = sheet.dial
    if last.reward != "victory":
        raise _refuse((*place, "dial"), "dial-end")
    if last.threat is not None:
        raise _refuse((*place, "dial", len(steps), "threat"), "victory-threat")
    if steps[0].reward is not None:
        raise _refuse((*place, "dial", 0, "reward"), "first-reward")
    for number, step in enumerate(steps):
        _check_step(step, (*place, "dial", number))


def _check_house_rules(content: Content, god: GodId) -> None:
    sheet, place = content.gods[god], ("gods", god)
    if sheet.second_counter:
        check_named(sheet.second_counter, names_in(builtin()), (*place, "second_counter"))
    if (sheet.starting_vp or 0) >= (goal := content.board.winning_vp or WINNING_VP):
        raise _refuse((*place, "starting_vp"), "starting-vp", limit=goal)
    sets = content.upgrades.values()
    own = {name: None for cards in sets for name, card in cards.items() if card.god == god}
    for name in sheet.starting_upgrades or ():
        if name not in own:
            at = (*place, "starting_upgrades")
            raise _refuse(at, "not-his-upgrade", given=quoted(name), names=", ".join(own))


def _check_step(step: DialStep, place: Place) -> None:
    if step.reward == "victory":
        raise _refuse((*place, "reward"), "early-victory")
    if step.threat is None:
        raise _refuse((*place, "threat"), "no-threat")
    if step.reward == "place-tokens" and step.token is None:
        raise _refuse((*place, "token"), "no-token", names=", ".join(TOKENS))
    if step.token is not None and step.reward not in ("place-tokens", "remove-tokens"):
        raise _refuse((*place, "token"), "stray-token")


def _check_cards(content: Content) -> None:
    for place, card in cards_of(content):
        _check_id(content, place)
        _check_title(card.title, place)
        check_effects(card, names_in(builtin()), (*place, "effect"))
    base = [name for name, card in content.old_world.items() if card.set == "base"]
    for name, card in content.old_world.items():
        if card.replaces is not None and (card.replaces not in base or name in base):
            raise _refuse(("old_world", name, "replaces"), "replaces")


def _check_id(content: Content, place: Place) -> None:
    """A stored game may have ids that the built-in content has since changed."""
    name = str(place[-1])
    if not ID.fullmatch(name):
        raise _refuse(place, "bad-id")
    if RESERVED_ID.fullmatch(name):
        raise _refuse(place, "reserved-id")
    shared = (content.cards, content.old_world, content.upgrades["horned-rat"])
    by_set = name in content.upgrades["base"] or name in content.upgrades["morrslieb"]
    if by_set + sum(name in cards for cards in shared) > 1:
        raise _refuse(place, "shared-id")


def _check_decks(content: Content) -> None:
    choices = [get_args(Options.model_fields[key].annotation) for key in ("cards", "old_world")]
    for gods, card_set, old_world in product(TABLES, *choices):
        rules = rules_for(content, gods, Options(cards=card_set, old_world=old_world))
        for god in gods:
            deck = {"cards": card_set, "god": GODS[god]}
            _check_size("cards", "deck", len(rules.decks[god]), STARTING_HAND, deck)
        size, fewest = len(rules.old_world_pool), old_world_deck_size(len(gods))
        _check_size(
            "old_world", "old-world", size, fewest, {"players": len(gods), "deck": old_world}
        )


def _check_size(
    section: str, what: str, size: int, fewest: int, deck: Mapping[str, object]
) -> None:
    if size < fewest:
        raise _refuse((section,), f"small-{what}", size=size, limit=fewest, **deck)
    if size > LARGEST_DECK:
        raise _refuse((section,), f"large-{what}", size=size, limit=LARGEST_DECK, **deck)
