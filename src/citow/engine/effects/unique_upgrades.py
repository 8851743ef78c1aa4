"""Upgrades that are one of a kind."""

from citow.engine import moves, pieces
from citow.engine.board import enemies_of, figures_of, regions_with
from citow.engine.constants import ALL_REGIONS, NO_SPACE, NOBODY, NOWHERE, God, Region
from citow.engine.effects.named import Named
from citow.engine.events import PartingHitsDealt, SpaceBlocked
from citow.engine.figures import USED, Figure
from citow.engine.moves import Move
from citow.engine.phases.summoning import free_to_move
from citow.engine.spaces import free_space
from citow.engine.standings import meet_dial_condition
from citow.engine.state import COUNTER, PLACED_IN_STEP, State
from citow.engine.steps import Ask, Step


class Upgrade(Named):
    fits = "upgrade"


class PairedPower(Upgrade):
    """`amount` more power each round; a second upgrade with this effect adds its `bonus` too."""

    name = "paired-power"
    uses = ("extra_power",)
    takes = ("amount", "bonus")

    def extra(self, state: State, god: God, region: Region) -> int:
        if god != self.god:
            return 0
        pair = [
            e for e in state.effects("extra_power") if isinstance(e, PairedPower) and e.god == god
        ]
        return self.amount + (0 if pair[0] is self else self.bonus)


class ReplaceCard(Upgrade):
    """Once a round, play a card onto another, which is discarded."""

    name = "replace-card"
    uses = ("may_replace_card",)

    def applies(self, state: State, god: God, region: Region) -> bool:
        return god == self.god and (self.card, god, NOWHERE) not in state.this_round


class FreePioneer(Upgrade):
    """Once a round each, your `figure` is summoned free to a region where you have no figure."""

    name = "free-pioneer"
    uses = ("discounts",)
    takes = ("figure",)

    def discounts(self, state: State, figure: Figure, origin: Region, region: Region) -> bool:
        return not figure.has(USED) and not figures_of(state, self.god, region)

    def on_discount(self, state: State, figure: Figure, region: Region) -> None:
        pieces.alter(state, figure, region, figure.with_mark(USED))


class BlockSpace(Upgrade):
    """When summoned, your `figure` may stand in an empty card space until the clean-up."""

    name = "block-space"
    uses = ("on_summon",)
    has_trait = "blocks-space"
    takes = ("figure",)

    def on_summon(self, state: State, god: God, move: Move, cost: int, work: list[Step]) -> None:
        if self.upgrades(move.piece):
            work.append(Ask(god, self, move.region, optional=True, figure=move.piece.lifted()))

    def choices(self, state: State, ask: Ask) -> list[Move]:
        is_free = free_space(state, ask.god, ask.region) != NO_SPACE
        return moves.choose_regions([ask.region] if is_free and self._arrived(state, ask) else [])

    def _arrived(self, state: State, ask: Ask) -> list[Figure]:
        """Another upgrade may have marked it as used, or stood it in a space already."""
        assert ask.figure is not None
        alike = (ask.figure, ask.figure.with_mark(USED))
        return [one for one in state.figures[ask.region] if one in alike]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        figure, space = self._arrived(state, ask)[0], free_space(state, ask.god, ask.region)
        pieces.alter(state, figure, ask.region, figure.blocking(space))
        state.emit(SpaceBlocked(figure.words, ask.region, self.card))


class March(Upgrade):
    """As summoning ends, move up to `amount` of your `figure`, each to an adjacent region."""

    name = "march"
    uses = ("after_summoning",)
    takes = ("figure", "amount")

    def fire(self, state: State, moment: str, region: Region) -> None:
        self.ask(state, region, self.amount, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        if ask.figure is not None:
            return moves.choose_regions(state.rules.adjacent[ask.region])
        found: list[Move] = []
        for region in ALL_REGIONS:
            own = free_to_move(state, self.god, region, (self.kind,))
            found += moves.choose_figures([one for one in own if not one.has(USED)], region)
        return found

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.figure is None:
            ask.again(state)
            state.push(Ask(self.god, self, move.region, stage="to", figure=move.piece))
        else:
            pieces.move_figure(state, ask.figure, ask.region, move.region, self.card)
            arrived = ask.figure.lifted()
            pieces.alter(state, arrived, move.region, arrived.with_mark(USED))


class Bodyguard(Upgrade):
    """Your `figures` cannot be given hits while your `figure` lives in their region."""

    name = "bodyguard"
    uses = ("guards",)
    takes = ("figure", "figures")

    def applies_to_figure(self, state: State, figure: Figure, region: Region) -> bool:
        if figure.god != self.god or figure.kind not in self.kinds or figure.kind == self.kind:
            return False
        return any(not one.slain for one in figures_of(state, self.god, region, (self.kind,)))


class PartingHit(Upgrade):
    """Your `figure`, killed in battle, deals `amount` hits to its killer's figures."""

    name = "parting-hit"
    uses = ("on_kill",)
    takes = ("figure", "amount")

    def on_kill(
        self, state: State, killer: God, figure: Figure, region: Region, work: list[Step]
    ) -> None:
        if state.battle is not None and killer != NOBODY and self.upgrades(figure):
            owed = state.battle.parting
            owed[figure.god, killer] = owed.get((figure.god, killer), 0) + self.amount
            state.emit(PartingHitsDealt(figure.god, self.amount, region, self.card))


class Enthral(Upgrade):
    """As the battle phase starts, control one of the enemy `figures` beside your `figure`."""

    name = "enthral"
    uses = ("before_battle_phase", "on_kill")
    has_trait = "enthrals"
    takes = ("figure", "figures")

    def fire(self, state: State, moment: str, region: Region) -> None:
        for place in reversed(ALL_REGIONS):
            if figures_of(state, self.god, place, (self.kind,)):
                self.ask(state, place)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return moves.choose_figures(enemies_of(state, self.god, ask.region, self.kinds), ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.control(state, move.piece, ask.region, self, NO_SPACE)

    def on_kill(
        self, state: State, killer: God, figure: Figure, region: Region, work: list[Step]
    ) -> None:
        if self.upgrades(figure):
            for one in figures_of(state, self.god, region):
                if one.owner != self.god and one.bond == NO_SPACE:
                    pieces.free(state, one, region)


class CounterWithFigure(Upgrade):
    """Placing `amount` corruption in the step where your `figure` is meets your dial condition."""

    name = "counter-with-figure"
    uses = ("on_corruption",)
    takes = ("figure", "amount")

    def on_corruption(self, state: State, god: God, region: Region) -> None:
        if god != self.god or (COUNTER, god, region) in state.this_phase:
            return
        placed = state.this_phase.get((PLACED_IN_STEP, god, region), 0)
        if placed >= self.amount and figures_of(state, god, region, (self.kind,)):
            meet_dial_condition(state, god, region, self.card)


class FleeRuin(Upgrade):
    """When a region is ruined, you may move your figures from it to one region with a `token`."""

    name = "flee-ruin"
    uses = ("on_ruin",)
    takes = ("token",)

    def fire(self, state: State, moment: str, region: Region) -> None:
        if free_to_move(state, self.god, region):
            self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        if ask.stage:
            return moves.choose_figures(free_to_move(state, self.god, ask.region), ask.region)
        return moves.choose_regions(
            at for at in regions_with(state, self.token) if at != ask.region
        )

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.stage:
            pieces.move_figure(state, move.piece, ask.region, ask.picked[0], self.card)
            ask.again(state)
        else:
            left = len(free_to_move(state, self.god, ask.region))
            state.push(Ask(self.god, self, ask.region, left, True, "figures", (move.region,)))
