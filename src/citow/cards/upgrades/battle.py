"""Upgrades that act in battle."""

from citow.cards import picks
from citow.cards.holders import UpgradeEffect
from citow.engine import pieces
from citow.engine.board import enemies_of, figures_of
from citow.engine.figures import Figure
from citow.engine.hits import current
from citow.engine.moves import Move
from citow.engine.names import ALL_REGIONS, CULTIST, NO_SPACE, NOBODY, God, Region
from citow.engine.standings import score
from citow.engine.state import State
from citow.engine.steps import Ask


class StrikeFirst(UpgradeEffect):
    """The dice of your `figure` are rolled as early dice."""

    name = "strike-first"
    takes = ("figure",)

    def strikes_first(self, figure: Figure) -> bool:
        return self.upgrades(figure)


class IgnoreFours(UpgradeEffect):
    """A die that shows 4 cannot hit your `figure`."""

    name = "ignore-fours"
    takes = ("figure",)

    def ignores_fours(self, figure: Figure) -> bool:
        return self.upgrades(figure)


class Bodyguard(UpgradeEffect):
    """Your `figures` cannot be given hits while your `figure` lives in their region."""

    name = "bodyguard"
    takes = ("figure", "figures")

    def guards(self, state: State, figure: Figure, region: Region) -> bool:
        if figure.god != self.god or figure.kind not in self.kinds or figure.kind == self.kind:
            return False
        return any(not one.slain for one in figures_of(state, self.god, region, (self.kind,)))


class PartingHit(UpgradeEffect):
    """Your `figure`, killed in battle, deals `amount` hits to its killer's figures."""

    name = "parting-hit"
    takes = ("figure", "amount")

    def on_kill(self, state: State, killer: God, figure: Figure, region: Region) -> None:
        if state.battle is not None and killer != NOBODY and self.upgrades(figure):
            owed = state.battle.parting
            owed[figure.god, killer] = owed.get((figure.god, killer), 0) + self.amount
            state.emit("parting-hits", figure.god, region, source=self.card, amount=self.amount)


class CorruptionOnDeath(UpgradeEffect):
    """Place `amount` corruption where your `figure` is killed."""

    name = "corruption-on-death"
    takes = ("figure", "amount")

    def on_kill(self, state: State, killer: God, figure: Figure, region: Region) -> None:
        if self.upgrades(figure):
            pieces.place_corruption(state, figure.god, region, self.amount, self.card)


class CorruptionOnKill(UpgradeEffect):
    """Place `amount` corruption for each figure that you kill where you have your `figure`."""

    name = "corruption-on-kill"
    takes = ("figure", "amount")

    def on_kill(self, state: State, killer: God, figure: Figure, region: Region) -> None:
        if killer == self.god and figures_of(state, killer, region, (self.kind,)):
            pieces.place_corruption(state, killer, region, self.amount, self.card)


class VpPerKill(UpgradeEffect):
    """Gain `amount` VP for each figure that you kill where you have your `figure`."""

    name = "vp-per-kill"
    takes = ("figure", "amount")

    def on_kill(self, state: State, killer: God, figure: Figure, region: Region) -> None:
        if killer == self.god and figures_of(state, killer, region, (self.kind,)):
            score(state, killer, self.amount, "card", region, self.card)


class Enthral(UpgradeEffect):
    """As the battle phase starts, control one of the enemy `figures` beside your `figure`."""

    name = "enthral"
    takes = ("figure", "figures")

    def before_battle_phase(self, state: State, region: Region) -> None:
        for place in reversed(ALL_REGIONS):
            if figures_of(state, self.god, place, (self.kind,)):
                self.ask(state, place)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return picks.figures(enemies_of(state, self.god, ask.region, self.kinds), ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.alter(state, move.piece, ask.region, move.piece.bound(self.god, NO_SPACE))
        state.emit("control", self.god, ask.region, figure=move.piece, source=self.card)

    def on_kill(self, state: State, killer: God, figure: Figure, region: Region) -> None:
        if self.upgrades(figure):
            for thrall in figures_of(state, self.god, region):
                if thrall.owner != self.god and thrall.bond == NO_SPACE:
                    pieces.free(state, thrall, region)


class Reinforcement(UpgradeEffect):
    takes = ("figure", "figures")

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.place_figure(state, self.god, self.kind, move.region, self.card)


class Reinforce(Reinforcement):
    """As the battle phase starts, you may add your `figure` where you have one of `figures`."""

    name = "reinforce"

    def before_battle_phase(self, state: State, region: Region) -> None:
        if state.reserve[self.god][self.kind]:
            self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return picks.regions(
            at for at in ALL_REGIONS if figures_of(state, self.god, at, self.kinds)
        )


class RecruitAfterKill(Reinforcement):
    """After a battle where you had one of `figures` and killed a cultist, add your `figure`."""

    name = "recruit-after-kill"

    def after_battle(self, state: State, region: Region) -> None:
        battle = current(state)
        fought = any(one.god == self.god and one.kind in self.kinds for one in battle.fighters)
        killed = any(by == self.god and one.kind == CULTIST for by, one in battle.kills)
        if fought and killed and state.reserve[self.god][self.kind]:
            self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return picks.regions([ask.region])
