"""Chaos cards that take hold of a figure. A figure is held by one card at most."""

from citow.cards import picks
from citow.cards.holders import CardEffect
from citow.engine import pieces
from citow.engine.board import enemies_of
from citow.engine.figures import MARKED, Captive, Figure, plain
from citow.engine.moves import Move
from citow.engine.names import ALL_KINDS, NO_SPACE, NOWHERE, God, Region
from citow.engine.standings import score
from citow.engine.state import State
from citow.engine.steps import Ask


class HoldsAFigure(CardEffect):
    def hold(self, state: State, figure: Figure, region: Region) -> None:
        raise NotImplementedError

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        enemies = enemies_of(state, self.god, ask.region, self.kinds or ALL_KINDS)
        return picks.figures([one for one in enemies if one.bond == NO_SPACE], ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        self.hold(state, move.piece, ask.region)


class ControlFigure(HoldsAFigure):
    """On play, control one of the enemy `figures` here until it or this card leaves."""

    name = "control-figure"
    takes = ("figures",)

    def hold(self, state: State, figure: Figure, region: Region) -> None:
        pieces.alter(state, figure, region, figure.bound(self.god, self.space))
        state.emit("control", self.god, region, figure=figure, source=self.card)


class MarkEnemy(HoldsAFigure):
    """On play, mark an enemy here: `amount` more dice while it stays, `bonus` VP for killing it."""

    name = "mark-enemy"
    takes = ("amount", "bonus")

    def hold(self, state: State, figure: Figure, region: Region) -> None:
        pieces.alter(state, figure, region, figure.bound(figure.god, self.space).with_mark(MARKED))
        state.emit("mark", self.god, region, figure=figure, source=self.card)

    def extra_dice(self, state: State, god: God, region: Region) -> int:
        here = god == self.god and any(one.bond == self.space for one in state.figures[region])
        return self.amount if here else 0

    def on_kill(self, state: State, killer: God, figure: Figure, region: Region) -> None:
        if killer == self.god and figure.bond == self.space:
            score(state, killer, self.bonus, "card", region, self.card)


class CaptureFigure(HoldsAFigure):
    """On play, one of the enemy `figures` here is off the board while this card works."""

    name = "capture-figure"
    takes = ("figures",)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        """Another card's hold is no bar, since it ends as the figure leaves the board."""
        return picks.figures(enemies_of(state, self.god, ask.region, self.kinds), ask.region)

    def hold(self, state: State, figure: Figure, region: Region) -> None:
        pieces.lift(state, figure, region)
        state.captives += (
            Captive(plain(figure.owner, figure.kind), self.card, region, self.space),
        )
        state.emit("capture", region=region, figure=figure, source=self.card)

    def on_cancel(self, state: State, region: Region) -> None:
        self.on_leave(state, region)

    def on_leave(self, state: State, region: Region) -> None:
        for figure in pieces.take_captives(state, self.card, region, self.space):
            pieces.put(state, figure, region)
            state.emit("release", region=region, figure=figure, source=self.card)


class CollectSkulls(CardEffect):
    """Figures killed here lie on this card, and each adds `amount` to your domination."""

    name = "collect-skulls"
    takes = ("amount",)

    def takes_the_dead(self) -> bool:
        return True

    def extra_domination(self, state: State, god: God, region: Region) -> int:
        held = [one for one in state.captives if (one.region, one.space) == (region, self.space)]
        return self.amount * len(held) if god == self.god else 0

    def on_leave(self, state: State, region: Region) -> None:
        for figure in pieces.take_captives(state, self.card, region, self.space):
            state.emit("release", figure=figure, source=self.card)
            pieces.bury(state, figure, NOWHERE)
