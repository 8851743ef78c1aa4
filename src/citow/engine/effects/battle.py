"""Chaos cards, then upgrades, that change a battle or feed on its deaths."""

from citow.engine import pieces
from citow.engine.board import enemies_of, figures_of
from citow.engine.constants import ALL_REGIONS, CULTIST, EVENT, NO_SPACE, NOBODY, God, Region
from citow.engine.effects import base
from citow.engine.effects.base import AsksOnPlay, CardEffect, UpgradeEffect
from citow.engine.events import Controlled, ExtraBattleBegan, PartingHitsDealt, Shielded
from citow.engine.figures import SHIELDED, Figure
from citow.engine.hands import draw
from citow.engine.moves import Move
from citow.engine.phases.battle import Fight
from citow.engine.phases.hits import current
from citow.engine.standings import score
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
        state.emit(ExtraBattleBegan(region=region, source=self.card))
        state.push(Fight(region))


class BattleNow(CardEffect):
    """On play, everyone fights a battle here."""

    name = "battle-now"

    def on_play(self, state: State, region: Region) -> None:
        state.emit(ExtraBattleBegan(region=region, source=self.card))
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


class ShieldFigure(AsksOnPlay):
    """On play, pick one of your figures here: battle cannot kill it this round."""

    name = "shield-figure"
    trait = "shields"

    def choices(self, state: State, ask: Ask) -> list[Move]:
        own = figures_of(state, self.god, ask.region)
        return base.figures([one for one in own if not one.has(SHIELDED)], ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.alter(state, move.piece, ask.region, move.piece.with_mark(SHIELDED))
        state.emit(Shielded(move.piece.words, ask.region, self.card))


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
        return base.figures([one for one in enemies if not one.has(SHIELDED)], ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        ask.again(state)
        pieces.kill(state, self.god, move.piece, ask.region, 0, self.card)
        pieces.bury_the_slain(state, ask.region)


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
            state.emit(PartingHitsDealt(figure.god, self.amount, region, self.card))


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
    trait = "enthrals"
    takes = ("figure", "figures")

    def before_battle_phase(self, state: State, region: Region) -> None:
        for place in reversed(ALL_REGIONS):
            if figures_of(state, self.god, place, (self.kind,)):
                self.ask(state, place)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return base.figures(enemies_of(state, self.god, ask.region, self.kinds), ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.alter(state, move.piece, ask.region, move.piece.bound(self.god, NO_SPACE))
        state.emit(Controlled(move.piece.words, ask.region, self.card, self.god))

    def on_kill(self, state: State, killer: God, figure: Figure, region: Region) -> None:
        if self.upgrades(figure):
            for one in figures_of(state, self.god, region):
                if one.owner != self.god and one.bond == NO_SPACE:
                    pieces.free(state, one, region)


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
        return base.regions(at for at in ALL_REGIONS if figures_of(state, self.god, at, self.kinds))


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
        return base.regions([ask.region])
