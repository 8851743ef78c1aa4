"""Decisions, gathered into a batch for the network.

Of the secret cards, only the hand of the god that must decide is read.
"""

from typing import Final

from citow.bots.features import RegionFeatures, table_row
from citow.bots.words import Descriptions
from citow.content.ids import REGIONS
from citow.engine import run
from citow.engine.constants import ALL_REGIONS, GOD_COUNT, NOWHERE, REGION_COUNT, God
from citow.engine.moves import Move
from citow.engine.state import State
from citow.engine.steps import Question

# So many places are kept in each decision's list of cards, in this order.
CARD_PLACES: Final = {"question": 1, "track": 2, "hand": 9, "upgrades": 4, "rivals": 10}
_HAND: Final = CARD_PLACES["hand"]
_UPGRADES: Final = CARD_PLACES["upgrades"]
_RIVALS: Final = CARD_PLACES["rivals"]
# A move is coded by its subject, its region and its origin, of which 0 is none.
PLACES: Final = REGION_COUNT + 1
_ALL_GODS: Final = (1 << GOD_COUNT) - 1


class Batch:
    """Flat lists, which grow by one decision at a time."""

    def __init__(self) -> None:
        self.gods: Final[list[God]] = []
        self.absent: Final[list[int]] = []  # a bit for each god that is not in the game
        self.tables: Final[list[bytes]] = []
        self.regions: Final[list[bytes]] = []
        # Sets of regions: each god's reach, the deciding god's, and the region that is asked about.
        self.areas: Final[list[int]] = []
        self.cards: Final[list[int]] = []
        self.played: Final[list[int]] = []  # by region and space
        self.subjects: Final[list[int]] = []
        self.subject_counts: Final[list[int]] = []
        self.moves: Final[list[int]] = []
        self.move_counts: Final[list[int]] = []


class Observer:
    """Follows one game, and remembers the features of the regions that have not changed."""

    def __init__(self, descriptions: Descriptions, regions: list[RegionFeatures]) -> None:
        self._descriptions: Final = descriptions
        self._regions: Final = regions

    def copy(self) -> "Observer":
        return Observer(self._descriptions, self._regions[:])

    def observe(self, state: State, batch: Batch) -> None:
        """Add the decision at which the state has stopped."""
        asked = run.question(state)
        assert asked is not None
        god, amount, about = asked.god, 0, 0
        if run.point(state) != run.TURN:
            prompt = asked.prompt(state)
            amount = prompt.amount
            about = 0 if prompt.region is None else 1 << REGIONS.index(prompt.region)
        self._add_regions(state, god, batch)
        batch.areas.append(about)
        batch.gods.append(god)
        batch.absent.append(_ALL_GODS - sum([1 << one for one in state.rules.gods]))
        batch.tables.append(table_row(state, god, self._regions, amount))
        self._add_cards(state, asked, batch.cards)
        self._add_moves(state, asked, batch)

    def _add_regions(self, state: State, god: God, batch: Batch) -> None:
        regions, rules, reach = self._regions, state.rules, [0] * GOD_COUNT
        for region in ALL_REGIONS:
            if region == len(regions):
                regions.append(RegionFeatures(state, region))
            elif not regions[region].hold(state, region):
                regions[region] = RegionFeatures(state, region)
            batch.regions.append(regions[region].row(state, god, region))
            for card in state.spaces[region]:
                batch.played.append(self._descriptions.card(rules, card) if card else 0)
            for figure in state.figures[region]:
                reach[figure.god] |= rules.neighbourhood[region]
        batch.areas.extend(reach)
        batch.areas.append(reach[god])

    def _add_cards(self, state: State, asked: Question, found: list[int]) -> None:
        god = asked.god
        found.append(self._descriptions.question(state, asked))
        self._fill(state, found, state.track, len(state.track))
        self._fill(state, found, state.hands[god] + state.stored[god], _HAND)
        self._fill(state, found, state.upgrades[god], _UPGRADES)
        rivals: tuple[str, ...] = ()
        for rival in state.rules.gods:
            if rival != god:
                rivals += state.upgrades[rival]
        self._fill(state, found, rivals, _RIVALS)

    def _fill(self, state: State, found: list[int], cards: tuple[str, ...], places: int) -> None:
        for at in range(places):
            found.append(self._descriptions.card(state.rules, cards[at]) if at < len(cards) else 0)

    def _add_moves(self, state: State, asked: Question, batch: Batch) -> None:
        subjects: list[int] = []
        last: Move | None = None
        at = 0
        for move in state.moves:
            if last is None or not _same_subject(move, last):
                subject = self._descriptions.subject(state.rules, asked, move)
                if subject not in subjects:
                    subjects.append(subject)
                last, at = move, subjects.index(subject)
            batch.moves.append(
                (at * PLACES + move.region - NOWHERE) * PLACES + move.origin - NOWHERE
            )
        batch.subjects.extend(subjects)
        batch.subject_counts.append(len(subjects))
        batch.move_counts.append(len(state.moves))


def _same_subject(move: Move, other: Move) -> bool:
    return (
        move.figure is other.figure
        and move.card == other.card
        and move.verb == other.verb
        and move.god == other.god
        and move.token == other.token
        and move.option == other.option
    )
