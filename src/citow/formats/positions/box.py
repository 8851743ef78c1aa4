"""The game's box. A position takes its components from here, so it cannot have too many."""

from collections import Counter
from collections.abc import Collection, Iterable

from citow.content.ids import GODS, KINDS, TOKENS, spelling
from citow.content.model import ChaosCard, OldWorldCard, Upgrade
from citow.engine.constants import NO_SPACE, NOBODY, God, Kind, Token
from citow.engine.effect import Effect, Trait
from citow.engine.rules import Rules
from citow.formats.mistakes import Mistake, Place, Problem
from citow.formats.names import names_in


class Box:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.names = names_in(rules.content)
        self.figures = [[one.count for one in kinds] for kinds in rules.followers]
        self._tokens = list(rules.supply)
        self._taken: Counter[str] = Counter()

    def god(self, name: str, place: Place) -> God:
        if name not in self.rules.god_ids:
            raise Mistake(place, Problem("box.absent-god", god=name, gods=self.rules.god_ids))
        return GODS.index(name)

    def take_figures(self, god: God, kind: Kind, amount: int, place: Place) -> None:
        self.figures[god][kind] -= amount
        if (left := self.figures[god][kind]) < 0:
            count = self.rules.followers[god][kind].count
            what = {"god": GODS[god], "figure": KINDS[kind]}
            raise Mistake(place, Problem("box.figures", made=count - left, limit=count, **what))

    def take_tokens(self, token: Token, amount: int, place: Place) -> None:
        self._tokens[token] -= amount
        if (left := self._tokens[token]) < 0:
            count = self.rules.supply[token]
            problem = Problem("box.tokens", made=count - left, limit=count, token=TOKENS[token])
            raise Mistake(place, problem)

    def take_chaos_cards(
        self, typed: Iterable[str], place: Place, god: God = NOBODY
    ) -> tuple[str, ...]:
        among = [card for card in self.rules.chaos if god in (NOBODY, self.rules.owner[card])]
        return self._take(typed, among, place, "chaos-card")

    def take_upgrades(self, typed: Iterable[str], place: Place, god: God) -> tuple[str, ...]:
        return self._take(typed, self.rules.upgrade_choices[god], place, "upgrade")

    def take_old_world_cards(self, typed: Iterable[str], place: Place) -> tuple[str, ...]:
        return self._take(typed, self.rules.old_world, place, "old-world-card")

    def rest_of(self, deck: Iterable[str]) -> list[str]:
        return sorted((Counter(deck) - self._taken).elements())

    def effects(self, card: str) -> tuple[Effect, ...]:
        return self.rules.effects(card, 0 if card in self.rules.chaos else NO_SPACE)

    def has_trait(self, cards: Iterable[str], trait: Trait) -> bool:
        return any(one.trait == trait for card in cards for one in self.effects(card))

    def _take(
        self, typed: Iterable[str], among: Collection[str], place: Place, what: str
    ) -> tuple[str, ...]:
        cards = tuple(self._find(one, among, place, what) for one in typed)
        for card in cards:
            self._taken[card] += 1
            held = self.rules.cards[card]
            copies = held.copies if isinstance(held, ChaosCard | OldWorldCard) else 1
            if self._taken[card] > copies:
                made, name = self._taken[card], spelling(card)
                raise Mistake(place, Problem("box.copies", made=made, card=name, limit=copies))
        return cards

    def _find(self, typed: str, among: Collection[str], place: Place, what: str) -> str:
        # Of two upgrades with one name, the table's own is meant.
        known = self.rules.content.every_card
        known = {card: known[card] for card in (*self.rules.cards, *known)}
        meant = [] if typed in known else self.names.matches(typed, among)
        meant = meant or self.names.matches(typed, known)
        if meant and meant[0] not in among:
            raise Mistake(place, self._misplaced(meant[0], what))
        return self.names.find(typed, among, place, what)

    def _misplaced(self, card_id: str, what: str) -> Problem:
        """Why a real card cannot be where the position has it."""
        options, name = self.rules.options, spelling(card_id)
        card = self.rules.content.every_card[card_id]
        kinds = {ChaosCard: "chaos-card", Upgrade: "upgrade", OldWorldCard: "old-world-card"}
        if kinds[type(card)] != what:
            return Problem(f"box.is-{kinds[type(card)]}", card=name)
        if isinstance(card, OldWorldCard):
            for other, one in self.rules.old_world.items():
                if one.replaces == name:
                    return Problem("box.replaced", card=name, other=other)
            return Problem("box.other-deck", card=name, deck=options.old_world)
        if card.god not in self.rules.god_ids:
            return Problem("box.absent-owner", card=name, god=card.god)
        if card_id not in self.rules.cards:
            return Problem("box.other-set", card=name, set=options.cards)
        return Problem("box.other-owner", card=name, god=card.god)
