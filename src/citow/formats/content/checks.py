"""Refusing content whose effects do not fit their cards, or that could not be played to an end.

No choice of effects makes a game endless. Every round uses up an Old World card. Within a round
a summon costs power or uses up a discount, and a card fills a space or uses up a replacement.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import product
from typing import Final, get_args

from citow.content import Content, builtin
from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.content.model import Card, CardSet, DialStep, EffectSpec, God, Name
from citow.engine.effect import Effect, Holder
from citow.engine.effects import EFFECTS, rules_for
from citow.engine.options import Options
from citow.engine.set_up import STARTING_HAND, old_world_deck_size
from citow.formats.mistakes import Mistake, Place
from citow.formats.names import Names, names_in
from citow.text import Speaker

HOLDERS: Final[dict[Holder, str]] = {
    "card": "a Chaos card",
    "upgrade": "an upgrade",
    "old-world": "an Old World card",
    "god": "a dial condition",
}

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


def holder_at(place: Place) -> Holder:
    """What an effect at this place is printed on."""
    holders: dict[str | int, Holder] = {"cards": "card", "upgrades": "upgrade", "gods": "god"}
    return holders.get(place[0], "old-world")


def speaker_for(content: Content, language: str) -> Speaker:
    return Speaker(language, rules_for(content, tuple(range(len(GODS))), Options()))


def effect_named(typed: str, names: Names, place: Place) -> type[Effect]:
    holder = holder_at(place)
    fitting = [name for name, kind in EFFECTS.items() if holder in kind.fits]
    among = EFFECTS if names.matches(typed, EFFECTS) else fitting
    kind = EFFECTS[names.find(typed, among, place, "effect")]
    if holder not in kind.fits:
        fits = " or ".join(HOLDERS[one] for one in kind.fits)
        advice = names.advice(kind.name, fitting)
        raise Mistake(place, f"{kind.name} is for {fits}, not {HOLDERS[holder]}. {advice}")
    return kind


def check_effect(spec: EffectSpec, names: Names, place: Place) -> None:
    kind = effect_named(spec.name, names, (*place, "name"))
    if kind.name != spec.name:
        raise Mistake((*place, "name"), f"This must be spelt {kind.name!r}.")
    allowed = (*kind.takes, *kind.may_take)
    for key in spec.parameters:
        if key not in allowed:
            advice = f"It takes {', '.join(allowed) or 'no parameters'}."
            raise Mistake((*place, key), f"{kind.name} has no {key}. {advice}")
    if missing := [key for key in kind.takes if key not in spec.parameters]:
        raise Mistake(place, f"{kind.name} also needs {', '.join(missing)}.")
    if spec.where == "vacant" and kind.trait != "places-in-vacant":
        raise Mistake((*place, "where"), "Only place-tokens takes 'vacant'.")


def is_lasting(spec: EffectSpec) -> bool:
    """Whether an Old World card's effect works from the track, not as the card is revealed."""
    return EFFECTS[spec.name].on_reveal is Effect.on_reveal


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
    for place, card in cards_of(content):
        _check_id(content, place)
        _check_title(card.title, place)
        for at, spec in enumerate(card.effect):
            item = (at,) if len(card.effect) > 1 else ()
            check_effect(spec, names_in(builtin()), (*place, "effect", *item))
    base = [name for name, card in content.old_world.items() if card.set == "base"]
    for name, card in content.old_world.items():
        if card.replaces is not None and (card.replaces not in base or name in base):
            problem = "Only an expert card can replace another, and only one of the base set."
            raise Mistake(("old_world", name, "replaces"), problem)


def _check_id(content: Content, place: Place) -> None:
    """A stored game may have ids that the built-in content has since changed."""
    name = str(place[-1])
    if not ID.fullmatch(name):
        raise Mistake(place, "An id is up to 60 small letters, digits and hyphens.")
    shared = (content.cards, content.old_world, content.upgrades["horned-rat"])
    by_set = name in content.upgrades["base"] or name in content.upgrades["morrslieb"]
    if by_set + sum(name in cards for cards in shared) > 1:
        raise Mistake(place, "Another card at the same table has this id.")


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
