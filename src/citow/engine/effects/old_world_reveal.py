"""What Old World cards do as they are revealed. The god with the lowest Threat chooses."""

from citow.content.ids import REGIONS
from citow.engine import moves
from citow.engine.board import in_supply, regions_with, unruined
from citow.engine.constants import ALL_REGIONS, WARPSTONE, Region
from citow.engine.effects import base
from citow.engine.effects.base import OldWorldEffect
from citow.engine.moves import Move
from citow.engine.phases.old_world import Reveal
from citow.engine.pieces import place_tokens, swap_token
from citow.engine.questions import RemoveToken
from citow.engine.standings import chooser, leaders, score
from citow.engine.state import State
from citow.engine.steps import Ask


class PlaceTokens(OldWorldEffect):
    """Put `amount` of a `token` in each of `regions`, and in `choose` others from `where`."""

    name = "place-tokens"
    trait = "places-in-vacant"
    takes = ("token", "amount")
    may_take = ("regions", "choose", "where", "optional")

    def on_reveal(self, state: State, region: Region) -> None:
        named, chosen = unruined(state, self.regions), self.spec.choose or 0
        wanted = len(named) + min(chosen, len(self._others(state)))
        if named and in_supply(state, self.token) < wanted * self.amount:
            # Too few tokens for all the regions, so someone must pick.
            state.push(Ask(chooser(state), self, left=wanted, stage="short"))
            return
        for place in named:
            place_tokens(state, self.token, place, self.amount, self.card)
        state.push(Ask(chooser(state), self, left=chosen, optional=self.optional))

    def _others(self, state: State) -> list[Region]:
        return [at for at in unruined(state) if at not in self.regions and self._suits(state, at)]

    def _suits(self, state: State, region: Region) -> bool:
        if self.where == "adjacent":
            return any(named in state.rules.adjacent[region] for named in self.regions)
        if self.where == "populous":
            return state.rules.regions[region].populous
        if self.where == "warpstone":
            return state.tokens[region][WARPSTONE] > 0
        return self.where != "vacant" or not state.tokens[region][self.token]

    def choices(self, state: State, ask: Ask) -> list[Move]:
        if in_supply(state, self.token) <= 0:
            return []
        places = unruined(state, self.regions) if ask.stage else []
        if len([at for at in ask.picked if at not in self.regions]) < (self.spec.choose or 0):
            places += self._others(state)
        return base.regions(sorted(set(places).difference(ask.picked)))

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        place_tokens(state, self.token, move.region, self.amount, self.card)
        ask.again(state, move.region)


class PlaceEither(OldWorldEffect):
    """Put a `token` in each of `regions`, or in each of `or_regions`."""

    name = "place-either"
    takes = ("token", "regions", "or_regions")

    def _groups(self, state: State) -> list[list[Region]]:
        second = tuple(sorted({REGIONS.index(name) for name in self.spec.or_regions or ()}))
        return [
            group for group in (unruined(state, self.regions), unruined(state, second)) if group
        ]

    def on_reveal(self, state: State, region: Region) -> None:
        groups = self._groups(state)
        if len(groups) == 1 and in_supply(state, self.token) >= len(groups[0]):
            self._fill(state, groups[0])
        else:
            state.push(Ask(chooser(state), self))

    def choices(self, state: State, ask: Ask) -> list[Move]:
        """Any region stands for its group, and is served first if the supply is short."""
        if in_supply(state, self.token) <= 0:
            return []
        return base.regions(sorted({at for group in self._groups(state) for at in group}))

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        group = next(group for group in self._groups(state) if move.region in group)
        self._fill(state, [move.region, *[at for at in group if at != move.region]])

    def _fill(self, state: State, regions: list[Region]) -> None:
        for region in regions:
            place_tokens(state, self.token, region, 1, self.card)


class PlaceNearToken(OldWorldEffect):
    """For each region that holds a `near` token, put a `token` there or in an adjacent region."""

    name = "place-near-token"
    takes = ("token", "near")

    def on_reveal(self, state: State, region: Region) -> None:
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
            return base.regions(self._around(state, ask.region))
        sources = set(regions_with(state, self.near))
        return base.regions(
            at for at in ALL_REGIONS if self._can_serve(state, (at, *ask.picked), sources)
        )

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        place_tokens(state, self.token, move.region, 1, self.card)
        ask.again(state, move.region)


class SwapToken(OldWorldEffect):
    """Turn one `token` on the board `into` another."""

    name = "swap-token"
    takes = ("token", "into")

    def on_reveal(self, state: State, region: Region) -> None:
        if in_supply(state, self.into) > 0:
            state.push(Ask(chooser(state), self))

    def choices(self, state: State, ask: Ask) -> list[Move]:
        places = unruined(state, regions_with(state, self.token))
        return [moves.choose_token(self.token, region) for region in places]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        swap_token(state, self.token, self.into, move.region, self.card)


class RemoveTokens(OldWorldEffect):
    """Remove `amount` of a `token` from the board."""

    name = "remove-tokens"
    takes = ("token", "amount")

    def on_reveal(self, state: State, region: Region) -> None:
        state.push(RemoveToken(chooser(state), self.amount, self.card, self.token))


class NextCard(OldWorldEffect):
    """Reveal and carry out the next Old World card too."""

    name = "next-card"

    def on_reveal(self, state: State, region: Region) -> None:
        state.push(Reveal())


class ScorePeasants(OldWorldEffect):
    """Everyone gains `amount` VP for each Peasant claimed, and a sole leader `bonus` more."""

    name = "score-peasants"
    takes = ("amount", "bonus")

    def on_reveal(self, state: State, region: Region) -> None:
        ahead = leaders(state.rules.gods, state.peasants)
        for god in state.rules.gods:
            amount = self.amount * state.peasants[god] + (self.bonus if ahead == [god] else 0)
            score(state, god, amount, "card", source=self.card)
