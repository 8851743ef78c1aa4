"""Chaos cards that move figures or bring them in. None of this is a summon."""

from citow.cards import picks
from citow.cards.holders import CardEffect
from citow.engine.board import enemies_of, figures_of
from citow.engine.figures import Figure
from citow.engine.moves import Move
from citow.engine.names import Region
from citow.engine.phases.summoning import ban_on_leaving
from citow.engine.pieces import move_figure, place_figure, remove_figure
from citow.engine.state import State
from citow.engine.steps import Ask


class HoldFigures(CardEffect):
    """Enemy figures cannot be summoned or teleported out of here."""

    name = "hold-figures"

    def bans_leaving(self, figure: Figure) -> bool:
        return figure.god != self.god


class FetchFigures(CardEffect):
    """On play, move `amount` of your `figures` here from `where`; if `optional`, up to that."""

    name = "fetch-figures"
    takes = ("figures", "amount")
    may_take = ("where", "optional")

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region, self.amount)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return [
            move
            for origin in picks.origins(state, ask.region, self.where)
            for move in picks.figures(figures_of(state, self.god, origin, self.kinds), origin)
        ]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        move_figure(state, move.piece, move.region, ask.region, self.card)
        ask.again(state)


class DragEnemies(CardEffect):
    """On play, if you are here, move here one of `figures` each of `amount` opponents."""

    name = "drag-enemies"
    takes = ("figures", "amount")
    may_take = ("where", "optional")

    def on_play(self, state: State, region: Region) -> None:
        if figures_of(state, self.god, region):
            self.ask(state, region, self.amount)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        found: list[Move] = []
        for origin in picks.origins(state, ask.region, self.where):
            enemies = enemies_of(state, self.god, origin, self.kinds)
            found += picks.figures([one for one in enemies if one.god not in ask.picked], origin)
        return found

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        move_figure(state, move.piece, move.region, ask.region, self.card)
        ask.again(state, move.piece.god)


class Teleport(CardEffect):
    """On play, move one of anybody's `figures` from here to any other region."""

    name = "teleport"
    takes = ("figures",)

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        region = ask.region
        if ask.figure is not None:
            return picks.regions(picks.others(region))
        here = [one for one in state.figures[region] if one.kind in self.kinds]
        return picks.figures(
            [one for one in here if not ban_on_leaving(state, one, region)], region
        )

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.figure is None:
            state.push(Ask(self.god, self, ask.region, stage="to", figure=move.piece))
        else:
            move_figure(state, ask.figure, ask.region, move.region, self.card)


class ShiftFigure(CardEffect):
    """On play, move one of your `figures` across a border of this region, either way."""

    name = "shift-figure"
    takes = ("figures",)

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        adjacent = state.rules.adjacent[ask.region]
        if ask.figure is not None:
            return picks.regions(adjacent)
        return [
            move
            for origin in (ask.region, *adjacent)
            for move in picks.figures(figures_of(state, self.god, origin, self.kinds), origin)
        ]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.figure is not None:
            move_figure(state, ask.figure, ask.region, move.region, self.card)
        elif move.region == ask.region:
            state.push(Ask(self.god, self, ask.region, stage="to", figure=move.piece))
        else:
            move_figure(state, move.piece, move.region, ask.region, self.card)


class SpawnFigures(CardEffect):
    """On play, if a `token` is here, put `amount` of your `figure` here from reserve."""

    name = "spawn-figures"
    takes = ("figure", "amount", "token")

    def on_play(self, state: State, region: Region) -> None:
        if state.tokens[region][self.token]:
            for _ in range(self.amount):
                place_figure(state, self.god, self.kind, region, self.card)


class ReplaceEnemy(CardEffect):
    """On play, swap one of the enemy `figures` here for your `figure` from reserve."""

    name = "replace-enemy"
    takes = ("figure", "figures")

    def on_play(self, state: State, region: Region) -> None:
        if state.reserve[self.god][self.kind]:
            self.ask(state, region)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return picks.figures(enemies_of(state, self.god, ask.region, self.kinds), ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        remove_figure(state, move.piece, ask.region, self.card)
        place_figure(state, self.god, self.kind, ask.region, self.card)
