"""Old World cards that are one of a kind. The god with the lowest Threat chooses."""

from citow.engine import moves, pieces
from citow.engine.board import in_supply, regions_with, unruined
from citow.engine.constants import ALL_REGIONS, EVENT, NOBODY, NOWHERE, Region
from citow.engine.effects.named import Named
from citow.engine.events import Released
from citow.engine.moves import Move
from citow.engine.phases.battle import Bury, roll
from citow.engine.phases.hits import AssignHits, targets
from citow.engine.pieces import place_tokens
from citow.engine.standings import chooser, leaders, score
from citow.engine.state import State
from citow.engine.steps import Ask, Fire
from citow.engine.table_questions import awaits_dice


class OldWorld(Named):
    fits = "old-world"


class PlaceNearToken(OldWorld):
    """For each region that holds a `near` token, put a `token` there or in an adjacent region."""

    name = "place-near-token"
    uses = ("on_reveal",)
    takes = ("token", "near")

    def fire(self, state: State, moment: str, region: Region) -> None:
        sources = [at for at in regions_with(state, self.near) if self._around(state, at)]
        god = chooser(state)
        if in_supply(state, self.token) >= len(sources):
            state.push_all([Ask(god, self, source) for source in sources])
        else:
            state.push(Ask(god, self, left=in_supply(state, self.token), stage="short"))

    def _around(self, state: State, source: Region) -> list[Region]:
        return unruined(state, tuple(sorted((source, *state.rules.adjacent[source]))))

    def _can_serve(self, state: State, places: tuple[Region, ...], sources: set[Region]) -> bool:
        """Whether each place can be put down to a source of its own."""
        return not places or any(
            self._can_serve(state, places[1:], sources - {source})
            for source in sources
            if places[0] in self._around(state, source)
        )

    def choices(self, state: State, ask: Ask) -> list[Move]:
        if not ask.stage:
            return moves.choose_regions(self._around(state, ask.region))
        sources = set(regions_with(state, self.near))
        return moves.choose_regions(
            at for at in ALL_REGIONS if self._can_serve(state, (at, *ask.picked), sources)
        )

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        place_tokens(state, self.token, move.region, 1, self.card)
        ask.again(state, move.region)


class ScorePeasants(OldWorld):
    """Everyone gains `amount` VP for each Peasant claimed, and a sole leader `bonus` more."""

    name = "score-peasants"
    uses = ("on_reveal",)
    takes = ("amount", "bonus")

    def fire(self, state: State, moment: str, region: Region) -> None:
        ahead = leaders(state.rules.gods, state.peasants)
        for god in state.rules.gods:
            amount = self.amount * state.peasants[god] + (self.bonus if ahead == [god] else 0)
            score(state, god, amount, "card", source=self.card)


class StrayDice(OldWorld):
    """In the battle phase `amount` early dice strike where a `token` is, sparing `god`."""

    name = "stray-dice"
    uses = ("after_early_dice",)
    takes = ("token", "amount")
    may_take = ("god",)

    def fire(self, state: State, moment: str, region: Region) -> None:
        if state.phase != "battle" or not state.tokens[region][self.token]:
            return
        if targets(state, NOBODY, region, self.spared):
            again = Fire(self, moment, region)
            if awaits_dice(state, again, NOBODY, self.amount, "early", region, self.card):
                return
            roll(state, NOBODY, self.amount, early=True, source=self.card)
            state.push(Bury())
            state.push(AssignHits(chooser(state), NOBODY, self.spared, source=self.card))


class HoldTheDead(OldWorld):
    """Killed figures lie on this card until it leaves the track."""

    name = "hold-the-dead"
    uses = ("takes_the_dead",)
    has_trait = "collects-the-dead"

    def on_leave(self, state: State, region: Region) -> None:
        for figure in pieces.take_captives(state, self.card, NOWHERE, self.space):
            pieces.put(state, figure, NOWHERE)
            state.emit(Released(figure.words, NOWHERE, self.card))


class BanishAtEvent(OldWorld):
    """Figures with an Event, or only `figures`, return to reserve; it moves to the most corrupt."""

    name = "banish-at-event"
    uses = ("at_round_end",)
    may_take = ("figures",)

    def fire(self, state: State, moment: str, region: Region) -> None:
        places = regions_with(state, EVENT)
        for place in places:
            for figure in state.figures[place]:
                if figure.kind in self.kinds:
                    pieces.remove_figure(state, figure, place, self.card)
        state.push_all([Ask(chooser(state), self, place) for place in places])

    def choices(self, state: State, ask: Ask) -> list[Move]:
        if not state.tokens[ask.region][EVENT]:  # a correction has taken it away
            return []
        totals = [sum(tokens) for tokens in state.corruption]
        return moves.choose_regions(leaders(unruined(state), totals))

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if move.region != ask.region:
            pieces.move_token(state, EVENT, ask.region, move.region, self.card)
