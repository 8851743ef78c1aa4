"""A season's points and ratings, from its results. The page states the rule that is here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from citow.content.ids import GODS
from citow.server.clubs.model import Forfeit, Score

# It divides evenly among the places of three, four or five gods.
FIRST_PLACE_POINTS = 12
FIRST_RATING = 1000
RATING_SCALE = 40


class Placing(NamedTuple):
    score: Score
    place: int
    points: int


@dataclass
class Standing:
    """Of a member or of a god."""

    who: str
    games: int = 0
    wins: int = 0
    points: int = 0
    vp: int = 0
    forfeits: int = 0
    rating: int = FIRST_RATING
    place: int = 0

    @property
    def mean_vp(self) -> float:
        return self.vp / self.games

    def add(self, placing: Placing) -> None:
        score = placing.score
        self.games += 1
        self.wins += score.won and not score.forfeit
        self.points += placing.points
        self.vp += score.vp
        self.forfeits += score.forfeit is not None


class Standings(NamedTuple):
    members: list[Standing]
    gods: list[Standing]


def forfeit(has_resigned: bool, moves: int, bots_moves: int) -> Forfeit | None:
    if has_resigned:
        return "resigned"
    return "bot-played" if bots_moves * 2 > moves else None


def placings(game: Sequence[Score]) -> list[Placing]:
    """Best first. Equals share the better place, and those who forfeit share the last."""
    has_winner = any(score.won for score in game)

    def merit(score: Score) -> tuple[bool, bool, int]:
        # Winners are equal, and so is everybody when the Old World holds out.
        return not score.forfeit, score.won, score.vp if has_winner and not score.won else 0

    def placing(score: Score) -> Placing:
        last = len(game)
        place = last if score.forfeit else 1 + sum(merit(other) > merit(score) for other in game)
        return Placing(score, place, has_winner * FIRST_PLACE_POINTS * (last - place) // (last - 1))

    return sorted(map(placing, game), key=lambda one: (one.place, -one.score.vp))


@lru_cache(maxsize=64)
def standings(results: tuple[tuple[Score, ...], ...]) -> Standings:
    """Kept, since every member's page asks again and again."""
    return Standings(by_member(results), by_god(results))


def by_member(games: Iterable[Sequence[Score]]) -> list[Standing]:
    """Best first. `games` are in the order in which they ended."""
    model, rows = PlackettLuce(), dict[str, Standing]()
    ratings = defaultdict[str, PlackettLuceRating](model.rating)
    for game in games:
        seated: dict[str, Placing] = {}
        for one in placings(game):
            if one.score.member:  # two who have since become one count once
                seated.setdefault(one.score.member, one)
        for member, placing in seated.items():
            rows.setdefault(member, Standing(member)).add(placing)
        places = [float(one.place) for one in seated.values()]
        if len(set(places)) > 1:
            rated = model.rate([[ratings[member]] for member in seated], ranks=places)
            ratings.update({member: team[0] for member, team in zip(seated, rated, strict=True)})
    for member, row in rows.items():
        row.rating = round(FIRST_RATING + RATING_SCALE * (ratings[member].mu - model.mu))
    return _ranked(list(rows.values()))


def by_god(games: Iterable[Sequence[Score]]) -> list[Standing]:
    """As the gods themselves did, whoever or whatever played them."""
    rows: dict[str, Standing] = {god: Standing(god) for god in GODS}
    for game in games:
        for placing in placings([score._replace(forfeit=None) for score in game]):
            rows[placing.score.god].add(placing)
    return _ranked([row for row in rows.values() if row.games])


def _ranked(rows: list[Standing]) -> list[Standing]:
    def merit(row: Standing) -> tuple[int, int, int]:
        return row.points, row.wins, row.rating

    for row in rows:
        row.place = 1 + sum(merit(other) > merit(row) for other in rows)
    return sorted(rows, key=lambda row: row.place)
