"""The forecast on the map: a row of small marks under each region's corruption track."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Final, NamedTuple

from babel.numbers import format_decimal
from markupsafe import Markup

from citow.analysis.forecast import Domination, Forecast, RegionForecast, by_god, kill_chances
from citow.content.ids import REGIONS
from citow.engine.board import toward_ruin
from citow.engine.constants import RUIN_AT
from citow.engine.state import State
from citow.server.pages.board import layout
from citow.server.pages.board.drawing import draw
from citow.text import Speaker, percent

# Most regions say after a move what they said before it.
_said = lru_cache(maxsize=4096)(Speaker.say)


def domination_outcome(contest: Domination, speaker: Speaker) -> str:
    return _said(
        speaker,
        f"forecast.domination.{contest.outcome}",
        god=contest.god,
        leaders=tuple(contest.leaders),
        best=contest.best,
        resistance=contest.resistance.total,
    )


def ruin(ahead: RegionForecast, speaker: Speaker) -> str:
    total, card = ahead.toward_ruin or 0, ahead.ruination_card
    fate = "falls" if card else "spared" if total >= RUIN_AT else "stands"
    return _said(speaker, f"forecast.corruption.{fate}", total=total, limit=RUIN_AT, card=card)


def mean(amount: float, speaker: Speaker) -> str:
    return format_decimal(amount, "0.#", speaker.language)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


_SPRITE: Final = 11
_LETTER: Final = 6.2  # a guess at the width of a digit
_PADDING: Final = 2.5
_GAP: Final = 2


class Glyph(NamedTuple):
    """A sprite or else a few letters, in a god's colour if it names one."""

    sprite: str = ""
    text: str = ""
    god: str = ""

    @property
    def width(self) -> float:
        return _SPRITE if self.sprite else 1 + _LETTER * (len(self.text) + self.text.count("%") / 2)


class Mark(NamedTuple):
    kind: str
    label: str
    glyphs: tuple[Glyph, ...]
    god: str = ""

    @property
    def width(self) -> float:
        return 2 * _PADDING + sum(glyph.width for glyph in self.glyphs)


class Coming(NamedTuple):
    """The cells of the corruption track that would be filled."""

    after: int
    amount: int
    label: str


def render_marks(state: State, forecast: Forecast, region: str, speaker: Speaker) -> Markup:
    """`state` is the position that the map shows."""
    ahead = forecast.regions[region]
    marks = list(_certainties(ahead, speaker))
    if chances := kill_chances(forecast, region):
        marks.append(_battle(chances, layout.PLOT_WIDTH - _width(marks) - _GAP, speaker))
    now, coming = toward_ruin(state, REGIONS.index(region)), None
    if ahead.toward_ruin is not None and now < ahead.toward_ruin:
        coming = Coming(now, ahead.toward_ruin - now, ruin(ahead, speaker))
    return _row(tuple(marks), coming)


@lru_cache(maxsize=256)
def render_gains(vp: int, counters: int) -> Markup:
    """What a move would do to its maker's own prospects, to go beside its price."""
    amounts = {"icon-vp": vp, "icon-counter": counters}
    marks = [
        Mark("gain" if amount > 0 else "loss", "", (Glyph(icon), Glyph(text=signed(amount))))
        for icon, amount in amounts.items()
        if amount
    ]
    return _row(tuple(marks), None)


def render_legend(god: str, rival: str) -> dict[str, Markup]:
    """A specimen of each mark, by its key in the catalogue's legend."""
    specimens = {
        "dominated": _dominated(god, 5, 3, 3, ""),
        "short": Mark("short", "", (_emblem(rival), Glyph(text="2≤3"))),
        "corruption": Mark("coming", "", (Glyph(text="+2"),)),
        "ruin": Mark("ruin", "", (Glyph("icon-ruin"),)),
        "counters": _counters([god], ""),
        "battle": Mark("battle", "", (Glyph("icon-attack"), _emblem(rival), Glyph(text="75%"))),
    }
    return {key: draw("specimen.svg", marks=_row((one,), None)) for key, one in specimens.items()}


def _certainties(ahead: RegionForecast, speaker: Speaker) -> Iterator[Mark]:
    if ahead.domination and ahead.domination.best:
        pay = sum(gain.amount for gain in ahead.vp if gain.reason == "domination")
        yield _domination(ahead.domination, pay, domination_outcome(ahead.domination, speaker))
    if ahead.ruination_card:
        yield Mark("ruin", ruin(ahead, speaker), (Glyph("icon-ruin"),))
    if counters := by_god(ahead.counters):
        said = (
            _said(speaker, "forecast.gains.counter", god=g, amount=n) for g, n in counters.items()
        )
        yield _counters(counters, " ".join(said))


def _domination(contest: Domination, pay: int, label: str) -> Mark:
    best, resistance = contest.best, contest.resistance.total
    if contest.god:
        return _dominated(contest.god, best, resistance, pay, label)
    sums = f"{best}={best}" if contest.outcome == "tie" else f"{best}≤{resistance}"
    return Mark("short", label, (*map(_emblem, contest.leaders), Glyph(text=sums)))


def _dominated(god: str, best: int, resistance: int, pay: int, label: str) -> Mark:
    sums = Glyph(text=f"{best}>{resistance}")
    return Mark(
        "dominated", label, (_emblem(god), sums, Glyph("icon-vp"), Glyph(text=str(pay))), god
    )


def _counters(gods: Iterable[str], label: str) -> Mark:
    return Mark("counters", label, (Glyph("icon-counter"), *map(_emblem, gods)))


def _battle(chances: dict[str, float], room: float, speaker: Speaker) -> Mark:
    """The likeliest killer, and the next if there is room. The label has them all."""
    ranked = [(god, percent(chances[god])) for god in sorted(chances, key=lambda g: -chances[g])]
    label = " ".join(_said(speaker, "forecast.battle.any-kill", god=g, chance=n) for g, n in ranked)
    glyphs = [glyph for god, chance in ranked for glyph in (_emblem(god), Glyph(text=chance))]
    two, one = (Mark("battle", label, (Glyph("icon-attack"), *glyphs[:n])) for n in (4, 2))
    return two if two.width <= room else one


@cache
def _emblem(god: str) -> Glyph:
    return Glyph(f"emblem-{god}", god=god)


def _width(marks: Iterable[Mark]) -> float:
    return sum(mark.width + _GAP for mark in marks) - _GAP


@lru_cache(maxsize=4096)
def _row(marks: tuple[Mark, ...], coming: Coming | None) -> Markup:
    scale = min(1.0, layout.PLOT_WIDTH / _width(marks)) if marks else 1.0
    return draw(
        "marks.svg", marks=marks, coming=coming, scale=f"{scale:.2f}", gap=_GAP, padding=_PADDING
    )
