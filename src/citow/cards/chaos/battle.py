"""Chaos cards that change a battle or feed on its deaths."""

from citow.cards import picks
from citow.cards.holders import CardEffect
from citow.engine import pieces
from citow.engine.board import enemies_of, figures_of
from citow.engine.figures import SHIELDED, Figure
from citow.engine.hands import draw
from citow.engine.hits import current
from citow.engine.moves import Move
from citow.engine.names import EVENT, NOBODY, God, Region
from citow.engine.phases.battle import Fight
from citow.engine.state import COUNTER, State
from citow.engine.steps import Ask


class EarlyDice(CardEffect):
    """Roll `amount` early dice here in the battle phase; with `needs_figure`, only if present."""

    name = "early-dice"
    takes = ("amount",)
    may_take = ("needs_figure",)

    def extra_early_dice(self, state: State, god: God, region: Region) -> int:
        if god != self.god or state.phase != "battle":
            return 0
        return 0 if self.spec.needs_figure and not figures_of(state, god, region) else self.amount


class FewerEnemyDice(CardEffect):
    """Each opponent rolls `amount` regular dice fewer here."""

    name = "fewer-enemy-dice"
    takes = ("amount",)

    def extra_dice(self, state: State, god: God, region: Region) -> int:
        return 0 if god == self.god else -self.amount


class ExtraBattle(CardEffect):
    """One more whole battle here, straight after the first."""

    name = "extra-battle"

    def after_first_battle(self, state: State, region: Region) -> None:
        # Each battle can earn its own counter (T1).
        for god in state.rules.gods:
            state.this_phase.pop((COUNTER, god, region), None)
        state.emit("extra-battle", region=region, source=self.card)
        state.push(Fight(region))


class BattleNow(CardEffect):
    """On play, everyone fights a battle here."""

    name = "battle-now"

    def on_play(self, state: State, region: Region) -> None:
        state.emit("extra-battle", region=region, source=self.card)
        state.push(Fight(region))


class BanBattle(CardEffect):
    """No dice are rolled here; on an Old World card, in regions with an Event."""

    name = "ban-battle"
    fits = ("card", "old-world")

    def bans_battle(self, state: State, region: Region) -> bool:
        return self.god != NOBODY or state.tokens[region][EVENT] > 0


class BanHits(CardEffect):
    """Your figures here cannot be given hits."""

    name = "ban-hits"

    def bans_hits(self, figure: Figure) -> bool:
        return figure.god == self.god


class ShieldFigure(CardEffect):
    """On play, pick one of your figures here: battle cannot kill it this round."""

    name = "shield-figure"

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        own = figures_of(state, self.god, ask.region)
        return picks.figures([one for one in own if not one.has(SHIELDED)], ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.alter(state, move.piece, ask.region, move.piece.with_mark(SHIELDED))
        state.emit("shield", region=ask.region, figure=move.piece, source=self.card)


class WeakenEnemies(CardEffect):
    """Enemy figures here have `amount` less defence, but at least 1."""

    name = "weaken-enemies"
    takes = ("amount",)

    def extra_defence(self, state: State, attacker: God, figure: Figure, region: Region) -> int:
        return 0 if figure.god == self.god else -self.amount


class ToughenFigures(CardEffect):
    """Your `figures` here have `amount` more defence."""

    name = "toughen-figures"
    takes = ("figures", "amount")

    def extra_defence(self, state: State, attacker: God, figure: Figure, region: Region) -> int:
        return self.amount if figure.god == self.god and figure.kind in self.kinds else 0


class OutnumberingDefence(CardEffect):
    """Your figures here have `amount` more defence against opponents that you outnumber."""

    name = "outnumbering-defence"
    takes = ("amount",)

    def extra_defence(self, state: State, attacker: God, figure: Figure, region: Region) -> int:
        if figure.god != self.god or attacker == NOBODY:
            return 0
        fighters = state.figures[region] if state.battle is None else state.battle.fighters
        sides = [one.god for one in fighters]
        return self.amount if sides.count(self.god) > sides.count(attacker) else 0


class DrawPerKill(CardEffect):
    """Draw `amount` cards for each figure that you kill here."""

    name = "draw-per-kill"
    takes = ("amount",)

    def on_kill(self, state: State, killer: God, figure: Figure, region: Region) -> None:
        if killer == self.god:
            draw(state, killer, self.amount, self.card)


class CorruptionPerKill(CardEffect):
    """After each battle here, place `amount` corruption for each of your kills, up to `limit`."""

    name = "corruption-per-kill"
    takes = ("amount", "limit")

    def after_battle(self, state: State, region: Region) -> None:
        kills = len([killer for killer, _ in current(state).kills if killer == self.god])
        amount = min(self.limit, kills * self.amount)
        pieces.place_corruption(state, self.god, region, amount, self.card)


class KillPerCorruption(CardEffect):
    """As the battle phase ends, kill one of the enemy `figures` here for each of your tokens."""

    name = "kill-per-corruption"
    takes = ("figures",)

    def after_battle_phase(self, state: State, region: Region) -> None:
        self.ask(state, region, state.corruption[region][self.god])

    def choices(self, state: State, ask: Ask) -> list[Move]:
        enemies = enemies_of(state, self.god, ask.region, self.kinds)
        return picks.figures([one for one in enemies if not one.has(SHIELDED)], ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        ask.again(state)
        pieces.kill(state, self.god, move.piece, ask.region, 0, self.card)
        pieces.bury_the_slain(state, ask.region)
