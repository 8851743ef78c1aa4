"""Everything about one table that never changes: who plays, with which options and content.

The numbers that every turn needs are copied out of the content's models, since compiled code
reads its own classes without a look-up.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Final

from citow.content import Content
from citow.content.ids import GODS, KINDS, REGIONS, THE_RAT, TOKENS, spelling, upgrade_id
from citow.content.model import (
    Card,
    CardSet,
    ChaosCard,
    Draw,
    EffectSpec,
    Follower,
    OldWorldCard,
    Upgrade,
)
from citow.content.named import holder_of
from citow.content.sentences import Sentence
from citow.engine import hooks, moves
from citow.engine.constants import (
    ALL_REGIONS,
    ALL_SPACES,
    EVERYWHERE,
    NO_SPACE,
    NOBODY,
    NOWHERE,
    WINNING_VP,
    God,
    Region,
)
from citow.engine.effect import Effect, Source, Trait
from citow.engine.figures import Figure, plain
from citow.engine.hooks import EffectIndex
from citow.engine.options import Options


class SummonSource:
    """A figure that can be picked up, as moves name it, and where it is."""

    def __init__(self, figure: Figure, name: str, origin: Region) -> None:
        self.figure: Final = figure
        self.name: Final = name
        self.origin: Final = origin
        self.elsewhere: Final = EVERYWHERE if origin == NOWHERE else EVERYWHERE & ~(1 << origin)
        self.moves: Final = moves.summons(figure, name, origin)


class FollowerData:
    def __init__(self, follower: Follower, figure: Figure) -> None:
        self.title: Final = follower.title
        self.count: Final = follower.count
        self.cost: Final = follower.cost
        self.attack: Final = follower.attack
        self.defence: Final = follower.defence
        # By origin. NOWHERE, being -1, finds the last.
        self.summons: Final = tuple(
            SummonSource(figure, figure.noun, origin) for origin in (*ALL_REGIONS, NOWHERE)
        )


class DrawRule:
    def __init__(self, rule: Draw) -> None:
        self.cards: Final = rule.cards
        self.refill: Final = rule.refill
        self.discard: Final = rule.discard


class CardData:
    def __init__(
        self, name: str, card: ChaosCard, effects: list[tuple[Effect, ...]], acts: bool
    ) -> None:
        self.cost: Final = card.cost
        self.magic: Final = card.magic
        self.plays: Final = moves.plays(name)
        self.effects: Final = tuple(effects)  # by the space that it lies in
        self.alone: Final = tuple(
            EffectIndex(list(each) if acts else []) for each in effects
        )  # by hook
        self.own_discounts: Final = self.alone[0].effects[hooks.OWN_DISCOUNT]
        self.may_cancel: Final = bool(self.alone[0].effects[hooks.CANCELS])


class Rules:
    """Lists by god have a place for all five, whoever plays."""

    def __init__(
        self,
        content: Content,
        gods: tuple[God, ...],
        options: Options,
        build: Callable[[Sequence[EffectSpec | Sentence], Source], list[Effect]],
        by_hand: tuple[str, ...] = (),
    ) -> None:
        self.by_hand: Final = by_hand  # cards whose effects a real table carries out itself
        self.content: Final = content
        self.gods: Final = gods
        self.options: Final = options
        self.exploding_sixes: Final = options.exploding_sixes
        self.god_ids: Final = tuple(GODS[god] for god in gods)
        self.with_the_rat: Final = THE_RAT in self.god_ids
        self.winning_vp: Final = content.board.winning_vp or WINNING_VP

        self.regions: Final = tuple(content.regions[name] for name in REGIONS)
        self.region_values: Final = tuple(region.value for region in self.regions)
        self.adjacent: Final = tuple(
            tuple(sorted(REGIONS.index(name) for name in region.adjacent))
            for region in self.regions
        )
        # By region, a bit for itself and for each that it borders.
        self.neighbourhood: Final = [
            sum({1 << place for place in (region, *others)})
            for region, others in enumerate(self.adjacent)
        ]
        supply = dict(content.board.supply)
        if self.with_the_rat:
            supply["skaven"] = content.board.skaven_with_the_rat
        self.supply: Final = tuple(supply[token] for token in TOKENS)

        self.sheets: Final = tuple(content.gods[name] for name in GODS)
        self.followers: Final = tuple(
            tuple(
                FollowerData(sheet.follower(name), plain(god, kind))
                for kind, name in enumerate(KINDS)
            )
            for god, sheet in enumerate(self.sheets)
        )
        self.powers: Final = tuple(sheet.power for sheet in self.sheets)
        self.draws: Final = tuple(DrawRule(sheet.draw) for sheet in self.sheets)
        self.corrupts: Final = tuple(sheet.corrupts for sheet in self.sheets)
        self.threats: Final = [[step.threat or 0 for step in sheet.dial] for sheet in self.sheets]

        self.chaos: Final = self._chaos_cards()
        self.upgrades: Final = self._upgrades()
        self._upgrade_ids: Final = {spelling(card): card for card in self.upgrades}
        self.old_world: Final = self._old_world_cards()
        self.cards: Final[dict[str, Card]] = {**self.chaos, **self.upgrades, **self.old_world}
        self.owner: Final = {
            name: GODS.index(card.god) for name, card in (self.chaos | self.upgrades).items()
        }
        self.decks: Final = tuple(
            _deck((name, card) for name, card in self.chaos.items() if card.god == god)
            for god in GODS
        )
        self.old_world_pool: Final = _deck(self.old_world.items())
        self.upgrade_choices: Final = tuple(
            tuple(name for name, card in self.upgrades.items() if card.god == god) for god in GODS
        )

        def of_card(name: str, card: Card, space: int) -> list[Effect]:
            return build(
                card.effect, Source(holder_of(card), name, self.owner.get(name, NOBODY), space)
            )

        def of_god(god: God) -> list[Effect]:
            specs = (self.sheets[god].counter, self.sheets[god].second_counter)
            return build([spec for spec in specs if spec], Source("god", "", god, NO_SPACE))

        self._effects: Final = {
            name: {
                space: tuple(of_card(name, card, space))
                for space in (ALL_SPACES if name in self.chaos else (NO_SPACE,))
            }
            for name, card in self.cards.items()
        }
        conditions = [of_god(god) for god in gods]
        self.counter_rules: Final = tuple(own[0] for own in conditions)
        self.second_counter_rules: Final = [rule for own in conditions for rule in own[1:]]
        self.chaos_hooks: Final = EffectIndex(
            [effect for name in self.chaos for effect in self.effects(name, 0)]
        ).used
        self.card_data: Final = {
            name: CardData(name, card, list(self._effects[name].values()), name not in by_hand)
            for name, card in self.chaos.items()
        }

    def card_id(self, spelt: str) -> str:
        """The id that a public spelling stands for at this table. Any other text stays as it is."""
        return self._upgrade_ids.get(spelt, spelt)

    def effects(self, card: str, space: int = NO_SPACE) -> tuple[Effect, ...]:
        """A card's effects; for a Chaos card, as it lies in `space`."""
        return () if self.by_hand and card in self.by_hand else self._effects[card][space]

    def every_effect(self, card: str, space: int = NO_SPACE) -> dict[int, Effect]:
        """By index, with those that others set off. Without a space, as it lies in the first."""
        by_space = self._effects[card]
        effects = list(by_space[space] if space in by_space else by_space[0])
        for effect in effects:
            effects += effect.within
        return {effect.index: effect for effect in effects}

    def traits(self, card: str) -> set[Trait | None]:
        return {effect.trait for effect in self.every_effect(card).values()}

    def _chaos_cards(self) -> dict[str, ChaosCard]:
        return {
            name: card
            for name, card in self.content.cards.items()
            if card.god in self.god_ids and card.set in (self.options.cards, THE_RAT)
        }

    def _upgrades(self) -> dict[str, Upgrade]:
        sets: tuple[CardSet, ...] = (self.options.cards, "horned-rat")
        return {
            upgrade_id(card_set, name): card
            for card_set in sets
            for name, card in self.content.upgrades[card_set].items()
            if card.god in self.god_ids
        }

    def _old_world_cards(self) -> dict[str, OldWorldCard]:
        """H7."""
        cards, deck = self.content.old_world, self.options.old_world
        if deck == "realm-of-chaos":
            return {name: card for name, card in cards.items() if card.set == "expert"}
        if deck == "standard" and self.options.cards == "base" and not self.with_the_rat:
            return {name: card for name, card in cards.items() if card.set == "base"}
        replaced = {card.replaces for card in cards.values()}
        return {
            name: card
            for name, card in cards.items()
            if name not in replaced and (card.set == "base" or card.replaces or deck == "mixed")
        }


def _deck(cards: Iterable[tuple[str, ChaosCard | OldWorldCard]]) -> tuple[str, ...]:
    return tuple(sorted(name for name, card in cards for _ in range(card.copies)))
