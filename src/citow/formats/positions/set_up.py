"""Laying a position out as a state, or saying why no game could have come to it."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Final

from citow.content import Content
from citow.content.ids import GODS, KINDS, PHASES, REGIONS, TOKENS, spelling
from citow.content.model import ChaosCard, OldWorldCard, Upgrade
from citow.engine import pieces, run, spaces
from citow.engine.chance import Chance
from citow.engine.constants import (
    ALL_REGIONS,
    ALL_SPACES,
    CARD_SPACES,
    NO_SPACE,
    NOBODY,
    NOWHERE,
    PEASANT,
    RUINATION_CARDS,
    God,
    Kind,
    Region,
    Token,
)
from citow.engine.effect import Effect, Trait
from citow.engine.errors import SetupError
from citow.engine.events import Cancelled
from citow.engine.figures import MARKED, SHIELDED, USED, Captive, Figure, plain
from citow.engine.rules import Rules
from citow.engine.set_up import FEWEST_GODS, table_rules
from citow.engine.state import DOMINATED, KILLS, PLACED, State, count_up
from citow.formats.mistakes import Mistake, Place, Problem
from citow.formats.names import names_in
from citow.formats.positions.model import (
    CaptiveFigure,
    Piece,
    Position,
    Presence,
    RegionTable,
    Sheet,
    SpecialFigure,
    piece_of,
)

DEFAULT_OLD_WORLD_DECK: Final = 3


class Box:
    """A position takes its components from the game's box, so it cannot have too many."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.names = names_in(rules.content)
        self.figures = [[one.count for one in kinds] for kinds in rules.followers]
        self._tokens = list(rules.supply)
        self._taken: Counter[str] = Counter()

    def figure(self, piece: Piece, place: Place) -> Figure:
        return plain(self.god(piece.god, (*place, "god")), KINDS.index(piece.figure))

    def take_captive(self, captive: CaptiveFigure, place: Place) -> Figure:
        figure = self.figure(captive, place)
        self.take_figures(figure.owner, figure.kind, 1, place)
        return figure

    def god(self, name: str, place: Place) -> God:
        if name not in self.rules.god_ids:
            raise Mistake(place, Problem("box.absent-god", god=name, gods=self.rules.god_ids))
        return GODS.index(name)

    def take_figures(self, god: God, kind: Kind, amount: int, place: Place) -> None:
        self.figures[god][kind] -= amount
        if (left := self.figures[god][kind]) < 0:
            count = self.rules.followers[god][kind].count
            what = piece_of(plain(god, kind))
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
        return self.take_cards(typed, among, place, "chaos-card")

    def rest_of(self, deck: Iterable[str]) -> list[str]:
        return sorted((Counter(deck) - self._taken).elements())

    def has_trait(self, cards: Iterable[str], trait: Trait) -> bool:
        return any(trait in self.rules.traits(card) for card in cards)

    def take_cards(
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
        known = self.rules.cards | self.rules.content.every_card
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


def set_up(position: Position, content: Content) -> State:
    """The state just before the position's first phase begins."""
    try:
        rules = table_rules(position.gods, position.options.model_dump(), content)
    except SetupError as error:
        problem = Problem("box.gods", fewest=FEWEST_GODS, most=len(GODS))
        raise Mistake(("gods",), problem) from error
    state, box = State(rules, Chance.seeded(position.seed, position.dice)), Box(rules)
    for god, sheet in position.sheets().items():
        _lay_sheet(state, box, box.god(GODS[god], (GODS[god],)), sheet)
    for region, table in position.regions().items():
        RegionSetUp(state, box, region, table).lay()
    _lay_ruins(state, position)
    _lay_old_world(state, box, position)
    _deal_the_rest(state, box, position)
    state.refresh_global_effects()
    _begin_record(state)
    state.round = 1
    _check_phases(position)
    run.only_phases(state, position.phases)
    return state


def _begin_record(state: State) -> None:
    """Cards that cancel, hold or block something are acting already, though nothing happens."""
    state.events, state.acted = [], set()
    for captive in state.captives:
        state.credit(captive.card)
    for region in ALL_REGIONS:
        for _, card in spaces.cards_in(state, region):
            if canceller := spaces.canceller(state, card, region):
                state.emit(Cancelled(card, region=region, source=canceller.card))
        for figure in state.figures[region]:
            if figure.blocks != NO_SPACE:
                for upgrade in blocking_upgrades(state, figure):
                    state.credit(upgrade)


def _check_phases(position: Position) -> None:
    for phase, then in pairwise(position.phases):
        due = PHASES[(PHASES.index(phase) + 1) % len(PHASES)]
        if then != due:
            problem = Problem("table.phases", phase=phase, due=due, then=then)
            raise Mistake(("phases",), problem)


def check_dial(state: State, god: God, sheet: Sheet) -> None:
    if sheet.dial > (last := len(state.rules.sheets[god].dial) - 1):
        raise Mistake((GODS[god], "dial"), Problem("table.dial", last=last, step=sheet.dial))


def check_stored(state: State, box: Box, god: God) -> None:
    for card in state.stored[god]:
        if not box.has_trait([card], "is-stored"):
            raise Mistake((GODS[god], "stored"), Problem("table.not-stored", card=card))


def _lay_sheet(state: State, box: Box, god: God, sheet: Sheet) -> None:
    name = GODS[god]
    check_dial(state, god, sheet)
    box.take_tokens(PEASANT, sheet.peasants, (name, "peasants"))
    state.vp[god], state.power[god], state.dial[god] = sheet.vp, sheet.power, sheet.dial
    state.counters[god], state.peasants[god] = sheet.counters, sheet.peasants

    state.hands[god] = tuple(sorted(box.take_chaos_cards(sheet.hand, (name, "hand"), god)))
    state.decks[god] = box.take_chaos_cards(sheet.deck or (), (name, "deck"), god)
    state.discards[god] = box.take_chaos_cards(sheet.discards, (name, "discards"), god)
    state.stored[god] = box.take_chaos_cards(sheet.stored, (name, "stored"), god)
    check_stored(state, box, god)
    choices = state.rules.upgrade_choices[god]
    state.upgrades[god] = box.take_cards(sheet.upgrades, choices, (name, "upgrades"), "upgrade")
    note_used_upgrades(state, box, god, NOWHERE, sheet.used_upgrades, (name,))


def _lay_ruins(state: State, position: Position) -> None:
    """Earlier ruins used up the first ruination cards (S2)."""
    ruins = {at: one for at, one in position.regions().items() if one.ruined or one.unscored_card}
    earlier = [region for region, table in ruins.items() if not table.unscored_card]
    for card, region in enumerate(earlier, 1):
        state.ruins[region] = card
    for count, (region, table) in enumerate(ruins.items(), 1):
        name, card = REGIONS[region], table.unscored_card
        if not table.ruined:
            raise Mistake((name, "unscored_card"), Problem("table.not-ruined"))
        if count > RUINATION_CARDS:
            problem = Problem("table.ruins", made=count, limit=RUINATION_CARDS)
            raise Mistake((name, "ruined"), problem)
        if card and card in state.ruins:
            holder = REGIONS[state.ruins.index(card)]
            problem = Problem("table.ruination-card", number=card, region=holder)
            raise Mistake((name, "unscored_card"), problem)
        if card:
            state.ruins[region] = card
            state.unscored += (region,)


def take_track(box: Box, typed: tuple[str, ...]) -> tuple[str, ...]:
    cards = box.rules.old_world
    track = box.take_cards(typed, cards, ("old_world_track",), "old-world-card")
    for card in track:
        if cards[card].discard:
            raise Mistake(("old_world_track",), Problem("table.never-on-track", card=card))
    return track


def _lay_old_world(state: State, box: Box, position: Position) -> None:
    cards, track = state.rules.old_world, take_track(box, position.old_world_track)
    state.track, state.old_world_seen = (*track, "", "")[:2], track[::-1]
    deck = position.old_world_deck or ()
    state.old_world_deck = box.take_cards(deck, cards, ("old_world_deck",), "old-world-card")
    lay_track_captives(state, box, position.old_world_captives)


def lay_track_captives(state: State, box: Box, captives: tuple[CaptiveFigure, ...]) -> None:
    track = [card for card in state.track if card]
    for at, captive in enumerate(captives):
        place = ("old_world_captives", at)
        card = box.names.find(captive.card, track, (*place, "card"), "card-on-track")
        if not box.has_trait([card], "collects-the-dead"):
            raise Mistake((*place, "card"), Problem("table.no-captives", card=card))
        state.captives += (Captive(box.take_captive(captive, place), card, NOWHERE, NO_SPACE),)


def _deal_the_rest(state: State, box: Box, position: Position) -> None:
    # Each deck has its own shuffle, so that writing one out changes no other, and no die.
    def shuffled(name: str, deck: tuple[str, ...]) -> tuple[str, ...]:
        return Chance(f"{position.seed}/{name}").shuffled(box.rest_of(deck))

    for god in state.rules.gods:
        state.reserve[god] = tuple(box.figures[god])
        if position.sheets().get(god, Sheet()).deck is None:
            state.decks[god] = shuffled(GODS[god], state.rules.decks[god])
    if position.old_world_deck is None:
        rest = shuffled("old-world", state.rules.old_world_pool)
        state.old_world_deck = rest[:DEFAULT_OLD_WORLD_DECK]


def note_used_upgrades(
    state: State, box: Box, god: God, region: Region, typed: tuple[str, ...], place: Place
) -> None:
    for one in typed:
        card = box.names.find(one, state.upgrades[god], (*place, "used_upgrades"), "taken-upgrade")
        count_up(state.this_round, card, god, region)


def blocking_upgrades(state: State, figure: Figure) -> list[str]:
    """The upgrades that let a figure stand in a card space."""
    effects = [one for card in state.upgrades[figure.owner] for one in state.rules.effects(card)]
    return [one.card for one in effects if one.trait == "blocks-space" and one.upgrades(figure)]


class RegionSetUp:
    """The gods' upgrades must be in place already."""

    def __init__(self, state: State, box: Box, region: Region, table: RegionTable) -> None:
        self.state, self.box, self.region, self.table = state, box, region, table
        self.name = REGIONS[region]

    def lay(self) -> None:
        amounts = tuple(getattr(self.table, token) for token in TOKENS)
        for token, amount in enumerate(amounts):
            self.box.take_tokens(token, amount, (self.name, TOKENS[token]))
        self.state.tokens[self.region] = amounts
        presences = self.table.presences()
        for god, presence in presences.items():
            self._lay_presence(god, presence)
        corruption = [presences.get(god, Presence()).corruption for god in range(len(GODS))]
        self.state.corruption[self.region] = tuple(corruption)
        if sum(presence.dominated for presence in presences.values()) > 1:
            raise Mistake((self.name,), Problem("region.dominated"))
        self._lay_cards()
        self.lay_specials_and_captives()

    def lay_specials_and_captives(self) -> None:
        for at, special in enumerate(self.table.special):
            self._lay_special(special, (self.name, "special", at))
        for at, captive in enumerate(self.table.captives):
            self._lay_captive(captive, (self.name, "captives", at))

    def _lay_presence(self, god: God, presence: Presence) -> None:
        state, place = self.state, (self.name, GODS[god])
        self.box.god(GODS[god], place)
        for kind, key in enumerate(KINDS):
            self.box.take_figures(god, kind, getattr(presence, key), (*place, key))
            for _ in range(getattr(presence, key)):
                pieces.put(state, plain(god, kind), self.region)
        self.check_corruption(god, presence)
        facts = {KILLS: presence.kills, PLACED: presence.placed, DOMINATED: presence.dominated}
        for fact, amount in facts.items():
            if amount:
                count_up(state.this_round, fact, god, self.region, amount)
        note_used_upgrades(state, self.box, god, self.region, presence.used_upgrades, place)

    def check_corruption(self, god: God, presence: Presence) -> None:
        for tokens in ("corruption", "placed"):
            if getattr(presence, tokens) and not self.state.rules.corrupts[god]:
                place = (self.name, GODS[god], tokens)
                raise Mistake(place, Problem("region.no-corruption", god=GODS[god]))

    def _lay_cards(self) -> None:
        cards = self.box.take_chaos_cards(self.table.cards, (self.name, "cards"))
        blocked = [one.in_space - 1 for one in self.table.special if one.in_space]
        for space, card in zip(self.spaces_for(cards, blocked), cards, strict=True):
            spaces.set_space(self.state, self.region, space, card)

    def spaces_for(self, cards: tuple[str, ...], blocked: list[int]) -> list[int]:
        """Where each card lies, given the spaces that figures stand in."""
        table, place = self.table, (self.name, "cards")
        upgrades = [card for taken in self.state.upgrades for card in taken]
        room = len(ALL_SPACES) if self.box.has_trait(upgrades, "adds-space") else CARD_SPACES
        if (wanted := len(cards) + len(blocked)) > room:
            raise Mistake(place, Problem("region.spaces", made=wanted, limit=room))
        filled = [space - 1 for space in table.card_spaces]
        filled = filled or [space for space in ALL_SPACES if space not in blocked][: len(cards)]
        if len(filled) != len(cards):
            raise Mistake((self.name, "card_spaces"), Problem("region.space-numbers"))
        for space in (taken := filled + blocked):
            place = (self.name, "special" if space in blocked else "card_spaces")
            if space >= room:
                raise Mistake(place, Problem("region.no-such-space", limit=room, number=space + 1))
            if taken.count(space) > 1:
                raise Mistake(place, Problem("region.filled-twice", number=space + 1))
        return filled

    def _effect_on(self, typed: str, figure: Figure, place: Place, *traits: Trait) -> Effect:
        """The effect by which a card here holds a figure."""
        state, here = self.state, spaces.cards_in(self.state, self.region)
        named = [one for one in here if str(one[0] + 1) == typed]
        if not named:
            cards = sorted({card for _, card in here})
            card = self.box.names.find(typed, cards, place, "card-here")
            named = [one for one in here if one[1] == card]
        card = named[0][1]
        effects = [
            effect
            for space, _ in named
            for effect in state.rules.every_effect(card, space).values()
            if effect.trait in traits and figure.kind in effect.kinds
        ]
        if not effects:
            raise Mistake(
                place, Problem("region.cannot-hold", card=card, figure=KINDS[figure.kind])
            )
        for effect in effects:
            if effect.trait == "collects-the-dead":
                return effect
        if canceller := spaces.canceller(state, card, self.region):
            raise Mistake(place, Problem("region.cancelled", card=card, other=canceller.card))
        busy = [one.bond for one in state.figures[self.region]]
        busy += [one.space for one in state.captives if one.region == self.region]
        for effect in effects:
            if effect.space not in busy:
                return effect
        raise Mistake(place, Problem("region.holds-one", card=card))

    def _lay_special(self, special: SpecialFigure, place: Place) -> None:
        figure = becomes = self.box.figure(special, place)
        if figure not in self.state.figures[self.region]:
            counted = f"{self.name}.{special.god}.{special.figure}"
            raise Mistake(place, Problem("region.uncounted", counted=counted))
        if special.controller is not None:
            controller = self.box.god(special.controller, (*place, "controller"))
            becomes = becomes.bound(controller, NO_SPACE)
        controlled_by_card = False
        if special.target_of is not None:
            at = (*place, "target_of")
            effect = self._effect_on(special.target_of, figure, at, "controls", "marks")
            controlled_by_card = effect.trait == "controls"
            if controlled_by_card and special.controller not in (None, GODS[effect.god]):
                problem = Problem("region.other-controller", card=effect.card, god=GODS[effect.god])
                raise Mistake(at, problem)
            becomes = becomes.bound(effect.god if controlled_by_card else becomes.god, effect.space)
            becomes = becomes if controlled_by_card else becomes.with_mark(MARKED)
        enthrals = self.box.has_trait(self.state.upgrades[becomes.god], "enthrals")
        if becomes.god != figure.owner and not (controlled_by_card or enthrals):
            problem = Problem("region.no-control", god=special.controller)
            raise Mistake((*place, "controller"), problem)
        if special.in_space is not None:
            if not blocking_upgrades(self.state, figure):
                problem = Problem("region.cannot-block", **piece_of(figure))
                raise Mistake((*place, "in_space"), problem)
            becomes = becomes.blocking(special.in_space - 1)
        becomes = becomes.with_mark(SHIELDED * special.shielded | USED * special.used)
        pieces.alter(self.state, figure, self.region, becomes)

    def _lay_captive(self, captive: CaptiveFigure, place: Place) -> None:
        figure = self.box.take_captive(captive, place)
        at = (*place, "card")
        effect = self._effect_on(captive.card, figure, at, "captures", "collects-the-dead")
        self.state.captives += (Captive(figure, effect.card, self.region, effect.space),)
