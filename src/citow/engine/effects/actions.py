"""The verbs of sentences that act. `triggers.py` has all that they share."""

from __future__ import annotations

from typing import Final

from citow.content.ids import TOKENS
from citow.engine import board, events, hands, hooks, moves, pieces
from citow.engine.constants import ALL_REGIONS, MAX_POWER, NO_SPACE, NOBODY, NOWHERE, God, Region
from citow.engine.effects.facts import ENEMY, OWN, belongs, regions_of
from citow.engine.effects.triggers import Triggered
from citow.engine.figures import SHIELDED, Figure, distinct
from citow.engine.moves import Move
from citow.engine.phases.battle import Fight
from citow.engine.phases.end import keep_card
from citow.engine.phases.old_world import Reveal
from citow.engine.phases.summoning import ban_on_leaving, ban_on_moving
from citow.engine.standings import change_power, gain_counters, score
from citow.engine.state import COUNTER, State, count_up
from citow.engine.steps import Ask, Step
from citow.engine.table_questions import awaits_dice

GAINED: Final = "power-gained"


class Picking(Triggered):
    def is_picking(self) -> bool:
        return True


# A god's own numbers and cards


class ChangeSheet(Triggered):
    verbs = ("gain-vp", "lose-vp", "lose-power", "gain-counters", "draw")

    def can(self, state: State, god: God, region: Region) -> bool:
        """A loss that may be declined is a price, and so is paid in full or not at all."""
        if not self.verb.startswith("lose-") or not (self.may or self.then):
            return True
        held = state.vp[god] if self.verb == "lose-vp" else state.power[god]
        return held >= (self.how_many.of(state, god, region) if self.may else 1)

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        if self.verb == "gain-vp":
            score(state, god, amount, "card", region, self.card)
        elif self.verb == "lose-vp":
            score(state, god, -min(amount, state.vp[god]), "card", region, self.card)
        elif self.verb == "lose-power":
            change_power(state, god, -amount, self.card)
        elif self.verb == "gain-counters":
            gain_counters(state, god, region, amount, self.card)
        else:
            hands.draw(state, god, amount, self.card)


class GainPower(Triggered):
    verbs = ("gain-power",)

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        # Power for each summon could pay for summons without end. Card spaces run out.
        if self.when != "played":
            amount = min(amount, MAX_POWER - state.this_round.get((GAINED, god, NOWHERE), 0))
            count_up(state.this_round, GAINED, god, NOWHERE, amount)
        change_power(state, god, amount, self.card)


class DiscardCards(Picking):
    verbs = ("discard",)

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        return hands.discard_moves(state, ask.god)

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        hands.discard(state, ask.god, move.card, self.card)


class TakeBack(Picking):
    verbs = ("take-back",)

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        pile = hands.titles(state.discards[ask.god])
        return [moves.about_card("take", card) for card in pile if card != self.card]

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        state.discards[ask.god] = hands.without(state.discards[ask.god], move.card)
        hands.add_to_hand(state, ask.god, (move.card,))
        state.emit(events.Recovered(move.card, ask.god, source=self.card))


# Corruption


class PlaceCorruption(Triggered):
    verbs = ("place-corruption",)

    def can(self, state: State, god: God, region: Region) -> bool:
        if self.then is not None:  # or else the log is to say that a ban stopped it
            ban = board.first_to_apply(state, hooks.BANS_CORRUPTION, god, region)
            if ban is not None or not state.rules.corrupts[god]:
                return False
        return not state.ruins[region]

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        pieces.place_corruption(state, god, region, amount, self.card, not self.sentence.no_counter)


class RemoveCorruptionTokens(Triggered):
    verbs = ("remove-corruption",)

    def is_picking(self) -> bool:
        is_plain = self.is_placed and self.whose == OWN and not self.is_one_by_one()
        return not self.sentence.all and not is_plain

    def _owners(self, state: State, god: God, region: Region) -> list[God]:
        held = state.corruption[region]
        return [one for one in state.rules.gods if held[one] and belongs(self.whose, god, one)]

    def can(self, state: State, god: God, region: Region) -> bool:
        return bool(self._owners(state, god, region))

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        for owner in self._owners(state, god, region):
            taken = state.corruption[region][owner] if self.sentence.all else amount
            pieces.remove_corruption(state, owner, region, taken, self.card)

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        return [
            moves.choose_corruption(god, region) for god in self._owners(state, ask.god, region)
        ]

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        pieces.remove_corruption(state, move.god, move.region, 1, self.card)


# Figures. None of this is a summon, and a figure is held by one card at most.


class PlaceFigures(Triggered):
    verbs = ("place-figures",)

    def can(self, state: State, god: God, region: Region) -> bool:
        return state.reserve[god][self.kind] > 0

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        for _ in range(min(amount, state.reserve[god][self.kind])):
            pieces.place_figure(state, god, self.kind, region, self.card)


class OnFigures(Picking):
    def is_open(self, state: State, god: God, figure: Figure, region: Region) -> bool:
        return belongs(self.whose, god, figure.god)

    def targets(self, state: State, god: God, region: Region) -> list[Figure]:
        return [
            one
            for one in state.figures[region]
            if one.kind in self.kinds and not one.slain and self.is_open(state, god, one, region)
        ]

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        return moves.choose_figures(self.targets(state, ask.god, region), region)


class RemoveFigures(OnFigures):
    verbs = ("remove-figures",)

    def is_picking(self) -> bool:
        return not self.sentence.all

    def can(self, state: State, god: God, region: Region) -> bool:
        return bool(self.targets(state, god, region))

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        for figure in self.targets(state, god, region):
            pieces.remove_figure(state, figure, region, self.card)

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        if self.whose != OWN or not self.is_placed:
            return super().offers(state, ask, region)
        own = distinct(self.targets(state, ask.god, region))
        return [moves.remove(one, moves.own_name(one, own), region) for one in own]

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        pieces.remove_figure(state, move.piece, move.region, self.card)


class Kill(OnFigures):
    verbs = ("kill",)

    def is_open(self, state: State, god: God, figure: Figure, region: Region) -> bool:
        return figure.god != god and not figure.has(SHIELDED)

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        # Even just after a battle, this is no kill in it (T1).
        battle, state.battle = state.battle, None
        pieces.kill(state, ask.god, move.piece, move.region, 0, self.card)
        state.battle = battle
        pieces.bury_the_slain(state, move.region)


class Shield(OnFigures):
    verbs = ("shield",)

    def is_open(self, state: State, god: God, figure: Figure, region: Region) -> bool:
        return figure.god == god and not figure.has(SHIELDED)

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        pieces.alter(state, move.piece, move.region, move.piece.with_mark(SHIELDED))
        state.emit(events.Shielded(move.piece.words, move.region, self.card))


class Hold(OnFigures):
    verbs = ("mark", "control")

    def _side(self) -> int:
        return self.whose if self.verb == "mark" else ENEMY

    def may_hold(self, figure: Figure) -> bool:
        return figure.kind in self.kinds and belongs(self._side(), self.god, figure.owner)

    def is_open(self, state: State, god: God, figure: Figure, region: Region) -> bool:
        return figure.bond == NO_SPACE and belongs(self._side(), god, figure.god)

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        if self.verb == "mark":
            pieces.mark(state, move.piece, move.region, self)
        else:
            pieces.control(state, move.piece, move.region, self, self.space)


# Moving a piece takes two questions, unless it comes here.


class Moving(OnFigures):
    def destinations(self, state: State, here: Region, origin: Region) -> list[Region]:
        to = self.sentence.to
        among = state.rules.adjacent[origin] if to == "adjacent" else ALL_REGIONS
        return [region for region in ((here,) if to == "here" else among) if region != origin]

    def move(self, state: State, ask: Ask, origin: Region, region: Region) -> None:
        raise NotImplementedError

    def choices(self, state: State, ask: Ask) -> list[Move]:
        if ask.stage == "to":
            return moves.choose_regions(self.destinations(state, ask.region, ask.region))
        return super().choices(state, ask)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.stage != "to":
            self.use_up(state, ask.region)
            if self.sentence.apart:
                ask.again(state, move.piece.god)
            else:
                ask.again(state)
            piece = Ask(ask.god, self, move.region, 1, False, "to", (), move.figure, move.token)
            if self.sentence.to != "here":
                state.push(piece)
                return
        else:
            piece = ask
        region = move.region if piece is ask else ask.region
        work: list[Step] = []
        self.move(state, piece, piece.region, region)
        self.go_on(state, ask.god, ask.region, region, work)
        state.push_all(work)


class MoveFigures(Moving):
    verbs = ("move-figures",)

    def is_open(self, state: State, god: God, figure: Figure, region: Region) -> bool:
        ban = ban_on_leaving if self.where == "here" else ban_on_moving
        return belongs(self.whose, god, figure.god) and ban(state, figure, region) is None

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        if not self.destinations(state, ask.region, region):
            return []
        free = [one for one in self.targets(state, ask.god, region) if one.god not in ask.picked]
        return moves.choose_figures(free, region)

    def move(self, state: State, ask: Ask, origin: Region, region: Region) -> None:
        assert ask.figure is not None
        pieces.move_figure(state, ask.figure, origin, region, self.card)


class MoveTokens(Moving):
    verbs = ("move-tokens",)

    def destinations(self, state: State, here: Region, origin: Region) -> list[Region]:
        return board.unruined(state, tuple(super().destinations(state, here, origin)))

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        can_go = self.destinations(state, ask.region, region)
        return _token_moves(state, self.tokens, region) if can_go else []

    def move(self, state: State, ask: Ask, origin: Region, region: Region) -> None:
        pieces.move_token(state, ask.token, origin, region, self.card)


# Old World tokens


def _token_moves(state: State, tokens: tuple[int, ...], region: Region) -> list[Move]:
    return [moves.choose_token(token, region) for token in tokens if state.tokens[region][token]]


class RemoveTokens(Triggered):
    verbs = ("remove-tokens",)

    def is_picking(self) -> bool:
        is_plain = self.is_placed and len(self.tokens) == 1 and not self.is_one_by_one()
        return not self.sentence.all and not is_plain

    def can(self, state: State, god: God, region: Region) -> bool:
        return any(state.tokens[region][token] for token in self.tokens)

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        for token in self.tokens:
            taken = state.tokens[region][token] if self.sentence.all else amount
            pieces.remove_tokens(state, token, region, taken, self.card)

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        return _token_moves(state, self.tokens, region)

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        pieces.remove_tokens(state, move.token, move.region, 1, self.card)


class SwapTokens(Picking):
    verbs = ("swap-tokens",)

    def _into(self) -> int:
        return TOKENS.index(self.sentence.into or "")

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        if state.ruins[region] or board.in_supply(state, self._into()) <= 0:
            return []
        return _token_moves(state, (self.token,), region)

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        pieces.remove_tokens(state, self.token, move.region, 1, self.card)
        pieces.place_tokens(state, self._into(), move.region, 1, self.card)


class PlaceTokens(Triggered):
    """Regions that the card names come first, then any that are chosen (C6)."""

    verbs = ("place-tokens",)

    def can(self, state: State, god: God, region: Region) -> bool:
        return not state.ruins[region] and board.in_supply(state, self.token) > 0

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        pieces.place_tokens(state, self.token, region, amount, self.card)
        if self.sentence.apart:
            count_up(state.this_phase, self.card, NOBODY, region)

    def _named(self, state: State, here: Region) -> list[Region]:
        named = self.regions if self.where == "named" else tuple(self.places(state, here))
        return board.unruined(state, named)

    def _others(self, state: State) -> list[Region]:
        standing = board.unruined(state)
        return [at for at in standing if at not in self.regions and self.suits(state, at)]

    def _chosen(self) -> int:
        return self.sentence.choose or 0

    def carry_out(
        self, state: State, you: God, here: Region, that: God, stage: str, picked: tuple[int, ...]
    ) -> None:
        amount = self.how_many.of(state, you, here)
        if not self.is_in_each or not amount:
            super().carry_out(state, you, here, that, stage, picked)
            return
        named, god = self._named(state, here), self.decider(state, you)
        wanted = len(named) + min(self._chosen(), len(self._others(state)))
        if named and board.in_supply(state, self.token) < wanted * amount:
            # Too few tokens for all the regions, so someone must pick.
            state.push(Ask(god, self, here, wanted, stage="short"))
            return
        for region in named:
            self.act(state, you, region, amount, [])
            self.done(state, you, here, region, [])
        state.push(Ask(god, self, here, self._chosen(), self.may))

    def choices(self, state: State, ask: Ask) -> list[Move]:
        if board.in_supply(state, self.token) <= 0:
            return []
        if self.sentence.apart:
            places = board.unruined(state, tuple(self.places(state, ask.region)))
            unused = [at for at in places if (self.card, NOBODY, at) not in state.this_phase]
            return moves.choose_regions(unused or places)
        if not self.is_in_each:
            return super().choices(state, ask)
        places = self._named(state, ask.region) if ask.stage else []
        if len([at for at in ask.picked if at not in self.regions]) < self._chosen():
            places += self._others(state)
        return moves.choose_regions(sorted(set(places).difference(ask.picked)))


class PlaceEither(Triggered):
    """`place-tokens` with `or_regions`."""

    def _groups(self, state: State) -> list[list[Region]]:
        both = (self.regions, regions_of(self.sentence.or_regions))
        return [standing for group in both if (standing := board.unruined(state, group))]

    def carry_out(
        self, state: State, you: God, here: Region, that: God, stage: str, picked: tuple[int, ...]
    ) -> None:
        groups, amount = self._groups(state), self.how_many.of(state, you, here)
        if len(groups) == 1 and board.in_supply(state, self.token) >= len(groups[0]) * amount:
            self._fill(state, you, here, groups[0])
        elif amount:
            state.push(Ask(self.decider(state, you), self, here))

    def choices(self, state: State, ask: Ask) -> list[Move]:
        """Any region stands for its group, and is served first if the supply is short."""
        if board.in_supply(state, self.token) <= 0:
            return []
        return moves.choose_regions(sorted({at for group in self._groups(state) for at in group}))

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        group = next(group for group in self._groups(state) if move.region in group)
        rest = [at for at in group if at != move.region]
        self._fill(state, ask.god, ask.region, [move.region, *rest])

    def _fill(self, state: State, god: God, here: Region, regions: list[Region]) -> None:
        amount = self.how_many.of(state, god, here)
        for region in regions:
            pieces.place_tokens(state, self.token, region, amount, self.card)
        self.done(state, god, here, here, [])


# The course of the round, dice and alternatives


class Battle(Triggered):
    verbs = ("battle",)

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        # Each battle of the battle phase can earn its own counter (T1).
        for one in state.rules.gods if state.phase == "battle" else ():
            state.this_phase.pop((COUNTER, one, region), None)
        state.emit(events.ExtraBattleBegan(region=region, source=self.card))
        work.append(Fight(region))


class KeepCard(Triggered):
    verbs = ("keep-card",)

    def is_picking(self) -> bool:
        return self.may

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        keep_card(state, region, self.space)

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        return [moves.about_card("keep", self.card)]

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        keep_card(state, ask.region, self.space)


class RevealNext(Triggered):
    verbs = ("reveal-next",)

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        work.append(Reveal())


class RollDie(Step):
    """A step of its own, so that whoever supplies the dice can stop before it."""

    id = "roll-die"

    def __init__(self, effect: Triggered, you: God, region: Region) -> None:
        self.effect: Final = effect
        self.you: Final = you
        self.region: Final = region

    def run(self, state: State) -> None:
        if awaits_dice(state, self, self.you, 1, "card", self.region, self.effect.card):
            return
        effect, face = self.effect, state.chance.die()
        succeeds = face >= (effect.sentence.at_least or 0)
        state.emit(
            events.Rolled(self.you, (face,), int(succeeds), "card", self.region, effect.card)
        )
        if succeeds:
            effect.clauses[0].start(state, self.you, self.region)


class Roll(Triggered):
    verbs = ("roll",)

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        work.append(RollDie(self, god, region))

    def follow(
        self, state: State, clause: Triggered, god: God, region: Region, work: list[Step]
    ) -> None:
        """Its `then` waits for the die."""


class ChooseOne(Picking):
    verbs = ("choose",)

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        return [moves.choose_option(number) for number in range(len(self.clauses))]

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        work: list[Step] = []
        self.follow(state, self.clauses[move.option], ask.god, ask.region, work)
        state.push_all(work)
