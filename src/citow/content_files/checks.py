"""Refusing content that could not be played to an end.

No choice of effects makes a game endless. Every round uses up an Old World card. Within a round
a summon costs power or uses up a discount, and a card fills a space or uses up a replacement.
"""

from collections.abc import Collection, Iterable
from itertools import product
from typing import Final, get_args

from citow.cards import rules_for
from citow.content import Content, builtin
from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.content.model import CardSet, DialStep, God, Name
from citow.content_files.effects import check_effect
from citow.content_files.entries import cards_of
from citow.engine.flow import STARTING_HAND, old_world_deck_size
from citow.engine.options import Options
from citow.reading.mistakes import Mistake, Place
from citow.reading.names import names_in

# Far beyond any printed deck, and within what a saved game can hold.
LARGEST_DECK: Final = 200
# Three gods need the most Old World cards, with the Rat or without; five bring every Chaos deck.
TABLES: Final = ((0, 1, 2), (0, 1, 4), (0, 1, 2, 3, 4))


def check_playable(content: Content) -> None:
    _check_complete(content.regions, REGIONS, ("regions",))
    _check_complete(content.gods, GODS, ("gods",))
    _check_complete(content.upgrades, get_args(CardSet), ("upgrades",))
    _check_complete(content.board.supply, TOKENS, ("board", "supply"))
    _check_borders(content)
    for god, sheet in content.gods.items():
        _check_god(sheet, ("gods", god))
    _check_cards(content)
    _check_decks(content)


def _check_complete(given: Collection[str], needed: Iterable[str], place: Place) -> None:
    for name in needed:
        if name not in given:
            raise Mistake((*place, name), "This is missing.")


def _check_borders(content: Content) -> None:
    for name, region in content.regions.items():
        place = ("regions", name, "adjacent")
        for other in region.adjacent:
            if other == name:
                raise Mistake(place, "A region cannot border itself.")
            if region.adjacent.count(other) > 1:
                raise Mistake(place, f"{other} is listed twice.")
            if name not in content.regions[other].adjacent:
                problem = f"{name} borders {other}, but regions.{other}.adjacent leaves {name} out."
                raise Mistake(place, f"{problem} Change both sides of a border.")


def _check_title(title: Name, place: Place) -> None:
    if not title or not all(words.strip() for words in title.values()):
        raise Mistake((*place, "title"), "This must not be empty.")


def _check_god(sheet: God, place: Place) -> None:
    if not sheet.power:
        raise Mistake((*place, "power"), "With no power a god could never take a turn.")
    check_effect(sheet.counter, names_in(builtin()), (*place, "counter"))
    for kind in KINDS:
        _check_title(sheet.follower(kind).title, (*place, kind))
    *steps, last = sheet.dial
    if last.reward != "victory":
        raise Mistake((*place, "dial"), 'A dial must end with { reward = "victory" }.')
    if last.threat is not None:
        problem = "The victory step has no Threat: the dial keeps the one before."
        raise Mistake((*place, "dial", len(steps), "threat"), problem)
    if steps[0].reward is not None:
        raise Mistake((*place, "dial", 0, "reward"), "A dial starts here, so this is never given.")
    for number, step in enumerate(steps):
        _check_step(step, (*place, "dial", number))


def _check_step(step: DialStep, place: Place) -> None:
    if step.reward == "victory":
        raise Mistake((*place, "reward"), "Only the last step of a dial can be its victory.")
    if step.threat is None:
        raise Mistake((*place, "threat"), "This is missing. Every step before victory has one.")
    if step.reward == "place-tokens" and step.token is None:
        raise Mistake((*place, "token"), f"place-tokens needs one of {', '.join(TOKENS)}.")
    if step.token is not None and step.reward not in ("place-tokens", "remove-tokens"):
        raise Mistake((*place, "token"), "Only place-tokens and remove-tokens take a token.")


def _check_cards(content: Content) -> None:
    known = dict(cards_of(builtin()))
    for place, card in cards_of(content):
        if place not in known:
            raise Mistake(place, "The game has no such card.")
        _check_title(card.title, place)
        for at, spec in enumerate(card.effect):
            item = (at,) if len(card.effect) > 1 else ()
            check_effect(spec, names_in(builtin()), (*place, "effect", *item))
    base = [name for name, card in content.old_world.items() if card.set == "base"]
    for name, card in content.old_world.items():
        if card.replaces is not None and (card.replaces not in base or name in base):
            problem = "Only an expert card can replace another, and only one of the base set."
            raise Mistake(("old_world", name, "replaces"), problem)


def _check_decks(content: Content) -> None:
    choices = [get_args(Options.model_fields[key].annotation) for key in ("cards", "old_world")]
    for gods, card_set, old_world in product(TABLES, *choices):
        rules = rules_for(content, gods, Options(cards=card_set, old_world=old_world))
        for god in gods:
            deck = f"With the {card_set} cards, the deck of {GODS[god]}"
            _check_size(deck, len(rules.decks[god]), STARTING_HAND, "cards")
        deck = f"For {len(gods)} gods, the {old_world} Old World deck"
        _check_size(deck, len(rules.old_world_pool), old_world_deck_size(len(gods)), "old_world")


def _check_size(deck: str, size: int, fewest: int, section: str) -> None:
    if not fewest <= size <= LARGEST_DECK:
        needs = f"at least {fewest}" if size < fewest else f"at most {LARGEST_DECK}"
        raise Mistake((section,), f"{deck} must have {needs} cards, and `copies` give it {size}.")
