"""Chaos cards that are one of a kind.

No built-in card uses the last two, which stored games and owners' files may name.
"""

from citow.engine import hands, moves, pieces
from citow.engine.board import enemies_of, figures_of
from citow.engine.constants import NO_SPACE, NOWHERE, God, Region
from citow.engine.effects.named import Named
from citow.engine.events import Captured, Released, SetAside, Swayed
from citow.engine.figures import Captive, Figure, plain
from citow.engine.moves import Move
from citow.engine.phases.corruption import dominates
from citow.engine.phases.summoning import free_to_move
from citow.engine.pieces import move_figure, place_corruption, remove_figure
from citow.engine.spaces import lift_card
from citow.engine.standings import change_power, score
from citow.engine.state import State, count_up
from citow.engine.steps import Ask, Step


class AsksOnPlay(Named):
    def fire(self, state: State, moment: str, region: Region) -> None:
        self.ask(state, region)


class ShiftFigure(AsksOnPlay):
    """On play, move one of your `figures` across a border of this region, either way."""

    name = "shift-figure"
    uses = ("on_play",)
    takes = ("figures",)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        adjacent = state.rules.adjacent[ask.region]
        if ask.figure is not None:
            return moves.choose_regions(adjacent)
        return [
            move
            for origin in (ask.region, *adjacent)
            for move in moves.choose_figures(
                free_to_move(state, self.god, origin, self.kinds), origin
            )
        ]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.figure is not None:
            move_figure(state, ask.figure, ask.region, move.region, self.card)
        elif move.region == ask.region:
            state.push(Ask(self.god, self, ask.region, stage="to", figure=move.piece))
        else:
            move_figure(state, move.piece, move.region, ask.region, self.card)


class SacrificeFigures(Named):
    """Before the ruin check, remove your figures here: `amount` corruption for each `threshold`."""

    name = "sacrifice-figures"
    uses = ("before_ruin_check",)
    takes = ("amount", "threshold")

    def fire(self, state: State, moment: str, region: Region) -> None:
        own = figures_of(state, self.god, region)
        for figure in own:
            remove_figure(state, figure, region, self.card)
        amount = len(own) // self.threshold * self.amount
        place_corruption(state, self.god, region, amount, self.card)


class SwayFigures(Named):
    """Up to `amount` enemy `figures` here count for you in domination, not for their owners."""

    name = "sway-figures"
    uses = ("before_domination", "extra_domination")
    takes = ("figures", "amount")

    def fire(self, state: State, moment: str, region: Region) -> None:
        self.ask(state, region, self.amount, optional=True)

    def _swayed(self, state: State, god: God, kind: int, region: Region) -> int:
        return state.this_phase.get((f"swayed-{kind}", god, region), 0)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        region = ask.region
        return moves.choose_figures(
            [
                one
                for one in enemies_of(state, self.god, region, self.kinds)
                if len(figures_of(state, one.god, region, (one.kind,)))
                > self._swayed(state, one.god, one.kind, region)
            ],
            region,
        )

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        figure = move.piece
        count_up(state.this_phase, f"swayed-{figure.kind}", figure.god, ask.region)
        count_up(state.this_phase, f"sway-{self.space}", figure.god, ask.region, -1)
        count_up(state.this_phase, f"sway-{self.space}", self.god, ask.region)
        state.emit(Swayed(figure.words, ask.region, self.card, self.god))
        ask.again(state)

    def extra(self, state: State, god: God, region: Region) -> int:
        return state.this_phase.get((f"sway-{self.space}", god, region), 0)


class CollectSkulls(Named):
    """Figures killed here lie on this card, and each adds `amount` to your domination."""

    name = "collect-skulls"
    uses = ("extra_domination", "takes_the_dead")
    has_trait = "collects-the-dead"
    takes = ("amount",)

    def extra(self, state: State, god: God, region: Region) -> int:
        held = [one for one in state.captives if (one.region, one.space) == (region, self.space)]
        return self.amount * len(held) if god == self.god else 0

    def on_leave(self, state: State, region: Region) -> None:
        for figure in pieces.take_captives(state, self.card, region, self.space):
            state.emit(Released(figure.words, NOWHERE, self.card))
            pieces.bury(state, figure, NOWHERE)


class StorePower(Named):
    """If you dominated here, set this aside; discard it before summoning for `amount` power."""

    name = "store-power"
    uses = ("before_summoning", "on_clean_up")
    has_trait = "is-stored"
    takes = ("amount",)

    def fire(self, state: State, moment: str, region: Region) -> None:
        if moment == "before_summoning":
            self.ask(state, region, state.stored[self.god].count(self.card), optional=True)
        elif dominates(state, self.god, region) and state.spaces[region][self.space]:
            state.stored[self.god] += (lift_card(state, region, self.space),)
            state.emit(SetAside(self.god, source=self.card))

    def choices(self, state: State, ask: Ask) -> list[Move]:
        is_stored = self.card in state.stored[self.god]
        return [moves.about_card("discard", self.card)] if is_stored else []

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        state.stored[self.god] = hands.without(state.stored[self.god], self.card)
        state.discards[self.god] += (self.card,)
        change_power(state, self.god, self.amount, self.card)
        ask.again(state)


class MarkEnemy(AsksOnPlay):
    """On play, mark an enemy here: `amount` more dice while it stays, `bonus` VP for killing it."""

    name = "mark-enemy"
    uses = ("on_play", "on_kill", "extra_dice")
    has_trait = "marks"
    takes = ("amount", "bonus")

    def choices(self, state: State, ask: Ask) -> list[Move]:
        enemies = enemies_of(state, self.god, ask.region)
        return moves.choose_figures([one for one in enemies if one.bond == NO_SPACE], ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.mark(state, move.piece, ask.region, self)

    def extra(self, state: State, god: God, region: Region) -> int:
        here = god == self.god and any(one.bond == self.space for one in state.figures[region])
        return self.amount if here else 0

    def on_kill(
        self, state: State, killer: God, figure: Figure, region: Region, work: list[Step]
    ) -> None:
        if killer == self.god and figure.bond == self.space:
            score(state, killer, self.bonus, "card", region, self.card)


class CaptureFigure(AsksOnPlay):
    """On play, one of the enemy `figures` here is off the board while this card works."""

    name = "capture-figure"
    uses = ("on_play",)
    has_trait = "captures"
    takes = ("figures",)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        """Another card's hold is no bar, since it ends as the figure leaves the"""
        return moves.choose_figures(enemies_of(state, self.god, ask.region, self.kinds), ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        figure, region = move.piece, ask.region
        pieces.lift(state, figure, region)
        held = plain(figure.owner, figure.kind)
        state.captives += (Captive(held, self.card, region, self.space),)
        state.emit(Captured(figure.words, region, self.card))

    def on_cancel(self, state: State, region: Region) -> None:
        self.on_leave(state, region)

    def on_leave(self, state: State, region: Region) -> None:
        for figure in pieces.take_captives(state, self.card, region, self.space):
            pieces.put(state, figure, region)
            state.emit(Released(figure.words, region, self.card))
