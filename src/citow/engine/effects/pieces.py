"""Chaos cards that move, bring in or take hold of figures and tokens.

None of this is a summon, and a figure is held by one card at most.
"""

from citow.engine import moves, pieces
from citow.engine.board import enemies_of, figures_of, unruined
from citow.engine.constants import ALL_KINDS, NO_SPACE, NOWHERE, God, Region
from citow.engine.effects import base
from citow.engine.effects.base import AsksOnPlay, CardEffect
from citow.engine.events import Captured, Controlled, Marked, Released
from citow.engine.figures import MARKED, Captive, Figure, plain
from citow.engine.moves import Move
from citow.engine.phases.summoning import ban_on_leaving
from citow.engine.pieces import move_figure, move_token, place_figure, place_tokens, remove_figure
from citow.engine.standings import score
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
            for origin in base.origins(state, ask.region, self.where)
            for move in base.figures(figures_of(state, self.god, origin, self.kinds), origin)
        ]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        move_figure(state, move.piece, move.region, ask.region, self.card)
        ask.again(state)


class DragEnemies(CardEffect):
    """On play, if you are here, move here one of `figures` of each of `amount` opponents."""

    name = "drag-enemies"
    takes = ("figures", "amount")
    may_take = ("where", "optional")

    def on_play(self, state: State, region: Region) -> None:
        if figures_of(state, self.god, region):
            self.ask(state, region, self.amount)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        found: list[Move] = []
        for origin in base.origins(state, ask.region, self.where):
            enemies = enemies_of(state, self.god, origin, self.kinds)
            found += base.figures([one for one in enemies if one.god not in ask.picked], origin)
        return found

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        move_figure(state, move.piece, move.region, ask.region, self.card)
        ask.again(state, move.piece.god)


class Teleport(AsksOnPlay):
    """On play, move one of anybody's `figures` from here to any other region."""

    name = "teleport"
    takes = ("figures",)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        region = ask.region
        if ask.figure is not None:
            return base.regions(base.others(region))
        here = [one for one in state.figures[region] if one.kind in self.kinds]
        return base.figures([one for one in here if not ban_on_leaving(state, one, region)], region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.figure is None:
            state.push(Ask(self.god, self, ask.region, stage="to", figure=move.piece))
        else:
            move_figure(state, ask.figure, ask.region, move.region, self.card)


class ShiftFigure(AsksOnPlay):
    """On play, move one of your `figures` across a border of this region, either way."""

    name = "shift-figure"
    takes = ("figures",)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        adjacent = state.rules.adjacent[ask.region]
        if ask.figure is not None:
            return base.regions(adjacent)
        return [
            move
            for origin in (ask.region, *adjacent)
            for move in base.figures(figures_of(state, self.god, origin, self.kinds), origin)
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
        return base.figures(enemies_of(state, self.god, ask.region, self.kinds), ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        remove_figure(state, move.piece, ask.region, self.card)
        place_figure(state, self.god, self.kind, ask.region, self.card)


class HoldsAFigure(AsksOnPlay):
    def choices(self, state: State, ask: Ask) -> list[Move]:
        enemies = enemies_of(state, self.god, ask.region, self.kinds or ALL_KINDS)
        return base.figures([one for one in enemies if one.bond == NO_SPACE], ask.region)


class ControlFigure(HoldsAFigure):
    """On play, control one of the enemy `figures` here until it or this card leaves."""

    name = "control-figure"
    trait = "controls"
    takes = ("figures",)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        figure, region = move.piece, ask.region
        pieces.alter(state, figure, region, figure.bound(self.god, self.space))
        state.emit(Controlled(figure.words, region, self.card, self.god))


class MarkEnemy(HoldsAFigure):
    """On play, mark an enemy here: `amount` more dice while it stays, `bonus` VP for killing it."""

    name = "mark-enemy"
    trait = "marks"
    takes = ("amount", "bonus")

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        figure, region = move.piece, ask.region
        pieces.alter(state, figure, region, figure.bound(figure.god, self.space).with_mark(MARKED))
        state.emit(Marked(figure.words, region, self.card, self.god))

    def extra_dice(self, state: State, god: God, region: Region) -> int:
        here = god == self.god and any(one.bond == self.space for one in state.figures[region])
        return self.amount if here else 0

    def on_kill(self, state: State, killer: God, figure: Figure, region: Region) -> None:
        if killer == self.god and figure.bond == self.space:
            score(state, killer, self.bonus, "card", region, self.card)


class CaptureFigure(HoldsAFigure):
    """On play, one of the enemy `figures` here is off the board while this card works."""

    name = "capture-figure"
    trait = "captures"
    takes = ("figures",)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        """Another card's hold is no bar, since it ends as the figure leaves the board."""
        return base.figures(enemies_of(state, self.god, ask.region, self.kinds), ask.region)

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


class CollectSkulls(CardEffect):
    """Figures killed here lie on this card, and each adds `amount` to your domination."""

    name = "collect-skulls"
    trait = "collects-the-dead"
    takes = ("amount",)

    def takes_the_dead(self) -> bool:
        return True

    def extra_domination(self, state: State, god: God, region: Region) -> int:
        held = [one for one in state.captives if (one.region, one.space) == (region, self.space)]
        return self.amount * len(held) if god == self.god else 0

    def on_leave(self, state: State, region: Region) -> None:
        for figure in pieces.take_captives(state, self.card, region, self.space):
            state.emit(Released(figure.words, NOWHERE, self.card))
            pieces.bury(state, figure, NOWHERE)


class AddToken(CardEffect):
    """On play, put `amount` of a `token` here; with `needs_figure`, only if you are present."""

    name = "add-token"
    takes = ("token", "amount")
    may_take = ("needs_figure",)

    def on_play(self, state: State, region: Region) -> None:
        if not self.spec.needs_figure or figures_of(state, self.god, region):
            place_tokens(state, self.token, region, self.amount, self.card)


class MoveToken(AsksOnPlay):
    """On play, move one of `tokens` from here to any other unruined region."""

    name = "move-token"
    takes = ("tokens",)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        region = ask.region
        if ask.stage:
            return base.regions(unruined(state, base.others(region)))
        here = [token for token in self.tokens if state.tokens[region][token]]
        return [moves.choose_token(token, region) for token in here]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.stage:
            move_token(state, ask.token, ask.region, move.region, self.card)
        else:
            state.push(Ask(self.god, self, ask.region, stage="to", token=move.token))


class PullToken(CardEffect):
    """On play, you may move a `token` here from an adjacent region."""

    name = "pull-token"
    takes = ("token",)

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        adjacent = state.rules.adjacent[ask.region]
        return [
            moves.choose_token(self.token, at) for at in adjacent if state.tokens[at][self.token]
        ]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        move_token(state, self.token, move.region, ask.region, self.card)
