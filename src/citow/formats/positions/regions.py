"""Laying out one region of a position, and the ways in which a figure there can be special."""

from collections.abc import Iterator
from typing import Any

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine import pieces, spaces
from citow.engine.constants import ALL_KINDS, ALL_SPACES, CARD_SPACES, NO_SPACE, God, Region
from citow.engine.effect import Effect, Trait
from citow.engine.figures import MARKED, SHIELDED, USED, Captive, Figure, plain
from citow.engine.spaces import cards_in
from citow.engine.state import DOMINATED, KILLS, PLACED, State, count_up
from citow.formats.mistakes import Mistake, Place, Problem
from citow.formats.positions.box import Box
from citow.formats.positions.model import CaptiveFigure, Piece, Presence, RegionTable, SpecialFigure


def _figure(box: Box, piece: Piece, place: Place) -> Figure:
    return plain(box.god(piece.god, (*place, "god")), KINDS.index(piece.figure))


def take_captive(box: Box, captive: CaptiveFigure, place: Place) -> Figure:
    figure = _figure(box, captive, place)
    box.take_figures(figure.owner, figure.kind, 1, place)
    return figure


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
        for tokens in ("corruption", "placed"):
            if getattr(presence, tokens) and not state.rules.sheets[god].corrupts:
                raise Mistake((*place, tokens), Problem("region.no-corruption", god=GODS[god]))
        facts = {KILLS: presence.kills, PLACED: presence.placed, DOMINATED: presence.dominated}
        for fact, amount in facts.items():
            if amount:
                count_up(state.this_round, fact, god, self.region, amount)
        note_used_upgrades(state, self.box, god, self.region, presence.used_upgrades, place)

    def _lay_cards(self) -> None:
        table, place = self.table, (self.name, "cards")
        cards = self.box.take_chaos_cards(table.cards, place)
        blocked = [one.in_space - 1 for one in table.special if one.in_space]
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
        for space, card in zip(filled, cards, strict=True):
            spaces.set_space(self.state, self.region, space, card)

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
            for effect in state.rules.effects(card, space)
            if effect.trait in traits and figure.kind in (effect.kinds or (figure.kind,))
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
        figure = becomes = _figure(self.box, special, place)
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
            self._check_may_block(figure, (*place, "in_space"))
            becomes = becomes.blocking(special.in_space - 1)
        becomes = becomes.with_mark(SHIELDED * special.shielded | USED * special.used)
        pieces.alter(self.state, figure, self.region, becomes)

    def _check_may_block(self, figure: Figure, place: Place) -> None:
        if not blocking_upgrades(self.state, figure):
            piece = {"god": GODS[figure.owner], "figure": KINDS[figure.kind]}
            raise Mistake(place, Problem("region.cannot-block", **piece))

    def _lay_captive(self, captive: CaptiveFigure, place: Place) -> None:
        figure = take_captive(self.box, captive, place)
        at = (*place, "card")
        effect = self._effect_on(captive.card, figure, at, "captures", "collects-the-dead")
        self.state.captives += (Captive(figure, effect.card, self.region, effect.space),)


def possible_specials(state: State, region: Region) -> Iterator[dict[str, Any]]:
    """Entries for the region's `special`."""
    upgrades = [card for taken in state.upgrades for card in taken]
    enthrals = [one for card in upgrades for one in state.rules.effects(card)]
    for figure in dict.fromkeys(one for one in state.figures[region] if one.is_plain):
        piece = _piece(figure)
        for effect in _effects_in(state, region):
            if effect.trait in ("controls", "marks") and _may_take(effect, figure):
                yield piece | {"target_of": str(effect.space + 1)}
            if effect.trait == "shields" and effect.god == figure.owner:
                yield piece | {"shielded": True}
        for effect in enthrals:
            if effect.trait == "enthrals" and _may_take(effect, figure):
                yield piece | {"controller": GODS[effect.god]}
        if blocking_upgrades(state, figure):
            yield from (piece | {"in_space": space + 1} for space in range(CARD_SPACES))


def possible_captives(state: State, region: Region) -> Iterator[dict[str, Any]]:
    """Entries for the region's `captives`."""
    figures = [plain(god, kind) for god in state.rules.gods for kind in ALL_KINDS]
    for effect in _effects_in(state, region):
        for figure in figures:
            captures = effect.trait == "captures" and _may_take(effect, figure)
            if captures or effect.trait == "collects-the-dead":
                yield _piece(figure) | {"card": str(effect.space + 1)}


def _effects_in(state: State, region: Region) -> list[Effect]:
    lying = cards_in(state, region)
    return [effect for space, card in lying for effect in state.rules.effects(card, space)]


def _may_take(effect: Effect, figure: Figure) -> bool:
    return figure.owner != effect.god and figure.kind in (effect.kinds or ALL_KINDS)


def _piece(figure: Figure) -> dict[str, Any]:
    return {"god": GODS[figure.owner], "figure": KINDS[figure.kind]}
