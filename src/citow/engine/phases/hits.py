"""Giving a battle's hits to figures and Peasants, one victim at a time (B5)."""

from typing import Final

from citow.engine import board, hooks, moves, pieces
from citow.engine.constants import NOBODY, PEASANT, God, Region
from citow.engine.events import Banned
from citow.engine.figures import SHIELDED, SLAIN, Figure, distinct
from citow.engine.moves import Move
from citow.engine.state import Battle, State
from citow.engine.statements import Prompt
from citow.engine.steps import Question


def current(state: State) -> Battle:
    assert state.battle is not None
    return state.battle


def out_of_reach(state: State, figure: Figure, region: Region) -> bool:
    is_banned = board.bearing_on(state, hooks.BANS_HITS, figure, region) is not None
    return is_banned or figure.has(SHIELDED)


def _is_target(state: State, attacker: God, figure: Figure, region: Region) -> bool:
    """A living enemy that nothing protects from hits (B1)."""
    return figure.god != attacker and not figure.slain and not out_of_reach(state, figure, region)


def targets(state: State, attacker: God, region: Region, spared: God = NOBODY) -> list[Figure]:
    return [
        one
        for one in state.figures[region]
        if one.god != spared and _is_target(state, attacker, one, region)
    ]


def has_target(state: State, god: God, region: Region) -> bool:
    if state.tokens[region][PEASANT]:
        return True
    if state.using(hooks.BANS_HITS, region):
        return bool(targets(state, god, region))
    return any(
        one.god != god and not one.marks & (SLAIN | SHIELDED) for one in state.figures[region]
    )


def hits_to_kill(state: State, attacker: God, figure: Figure, region: Region) -> int:
    defence = board.defence(state, figure)
    for effect in state.using(hooks.EXTRA_DEFENCE, region):
        defence += effect.extra_for_figure(state, attacker, figure, region)
    return max(1, defence)


def is_guarded(state: State, figure: Figure, region: Region) -> bool:
    return board.bearing_on(state, hooks.GUARDS, figure, region) is not None


def fours_matter(state: State, region: Region) -> bool:
    """Whether a figure there ignores hits that were rolled as a 4."""
    for effect in state.using(hooks.IGNORES_FOURS, region):
        if any(effect.applies_to_figure(state, one, region) for one in state.figures[region]):
            return True
    return False


def explain_defences(state: State, attacker: God, region: Region) -> None:
    """Say which cards stand between fresh hits and their victims."""
    if not state.using(hooks.EXTRA_DEFENCE, region) and not state.using(hooks.BANS_HITS, region):
        return
    living = [one for one in board.enemies_of(state, attacker, region) if not one.slain]
    for effect in state.using(hooks.EXTRA_DEFENCE, region):
        changes = {
            (one.god, effect.extra_for_figure(state, attacker, one, region)) for one in living
        }
        for god, amount in sorted(changes):
            state.modifier(effect, "defence", god, region, amount)
    for effect in state.using(hooks.BANS_HITS, region):
        for god in sorted({f.god for f in living if effect.applies_to_figure(state, f, region)}):
            state.emit(Banned(god, "hits", region, effect.card))


class AssignHits(Question):
    """`god` chooses for `attacker`: itself, or NOBODY for an Old World card's dice."""

    id = "assign-hits"

    def __init__(
        self, god: God, attacker: God, spared: God = NOBODY, parting: bool = False, source: str = ""
    ) -> None:
        super().__init__(god)
        self.attacker: Final = attacker
        self.spared: Final = spared
        self.parting: Final = parting
        self.source: Final = source

    def prompt(self, state: State) -> Prompt:
        battle = current(state)
        hits = battle.hits[self.attacker]
        hits += sum([self._parting_hits(battle, god) for god in state.rules.gods])
        kind = "assign-parting-hits" if self.parting else self.id
        return Prompt.of(kind, self.god, battle.region, source=self.source, amount=hits)

    def _parting_hits(self, battle: Battle, victim: God) -> int:
        return battle.parting.get((self.attacker, victim), 0) if self.parting else 0

    def _peasants(self, state: State) -> int:
        return 0 if self.attacker == NOBODY else state.tokens[current(state).region][PEASANT]

    def _ignores_fours(self, state: State, figure: Figure) -> bool:
        battle = current(state)
        if not battle.fours[self.attacker]:
            return False
        return board.bearing_on(state, hooks.IGNORES_FOURS, figure, battle.region) is not None

    def hits_for(self, state: State, figure: Figure) -> int:
        """How many of the hits this figure could be given."""
        battle = current(state)
        if self.parting and not self._parting_hits(battle, figure.god):
            return 0  # unspent hits come back only to join parting hits (B6)
        unusable = battle.fours[self.attacker] if self._ignores_fours(state, figure) else 0
        return battle.hits[self.attacker] - unusable + self._parting_hits(battle, figure.god)

    def moves(self, state: State) -> list[Move]:
        battle = current(state)
        region = battle.region
        if not battle.hits[self.attacker] and not self.parting:
            return []
        found = [
            moves.kill(one, region)
            for one in distinct(targets(state, self.attacker, region, self.spared))
            if hits_to_kill(state, self.attacker, one, region) <= self.hits_for(state, one)
            and not is_guarded(state, one, region)
        ]
        # When the engine answers, a god's own figure goes last: its captor's death may free it.
        if any(move.piece.owner == self.attacker for move in found):
            found.sort(key=lambda move: move.piece.owner == self.attacker)
        if battle.hits[self.attacker] and self._peasants(state):
            found.append(moves.kill_token(PEASANT, region))
        return found

    def answers_itself(self, state: State) -> bool:
        """There are enough hits for all the victims."""
        battle = current(state)
        victims = targets(state, self.attacker, battle.region, self.spared)
        needed, needed_without_fours = self._peasants(state), 0
        for god in state.rules.gods:
            parting = self._parting_hits(battle, god)
            if self.parting and not parting:
                continue
            total = without_fours = 0
            for one in victims:
                if one.god == god:
                    hits = hits_to_kill(state, self.attacker, one, battle.region)
                    total += hits
                    without_fours += hits if self._ignores_fours(state, one) else 0
            needed += max(0, total - parting)
            needed_without_fours += max(0, without_fours - parting)
        hits, fours = battle.hits[self.attacker], battle.fours[self.attacker]
        return needed <= hits and needed_without_fours <= hits - fours

    def answer(self, state: State, move: Move) -> None:
        battle = current(state)
        state.push(self)
        if move.figure is None:
            self._spend(battle, 1, fours_too=True)
            pieces.claim_peasant(state, self.attacker, move.token, battle.region)
            return
        victim = move.figure
        hits = hits_to_kill(state, self.attacker, victim, battle.region)
        parting = min(hits, self._parting_hits(battle, victim.god))
        if parting:
            battle.parting[self.attacker, victim.god] -= parting
        self._spend(battle, hits - parting, fours_too=not self._ignores_fours(state, victim))
        pieces.kill(state, self.attacker, victim, battle.region, hits, self.source)

    def leave_out(self, state: State) -> None:
        if self.parting:  # or they would be offered again and again
            current(state).parting.clear()

    def _spend(self, battle: Battle, hits: int, fours_too: bool) -> None:
        """Fours are spent first where they can be, since they are worth least."""
        battle.hits[self.attacker] -= hits
        if fours_too:
            battle.fours[self.attacker] = max(0, battle.fours[self.attacker] - hits)


def hits_needed(state: State, kill: Move) -> int:
    """For the figure of a move that answers the next question."""
    return hits_to_kill(state, _attacker(state), kill.piece, kill.region)


def living_enemies(state: State) -> list[Figure]:
    """Of whoever's hits the next question assigns, protected ones too."""
    enemies = board.enemies_of(state, _attacker(state), current(state).region)
    return [one for one in enemies if not one.slain]


def _attacker(state: State) -> God:
    asked = state._stack[-1]
    assert isinstance(asked, AssignHits)
    return asked.attacker
