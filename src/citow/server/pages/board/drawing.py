"""Reading each region and dial from a view as plain values, and drawing them once each."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import Final, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.content.model import DialStep
from citow.engine.board import is_populous
from citow.engine.constants import ALL_REGIONS, CARD_SPACES, NO_SPACE, WARPSTONE, God, Region
from citow.engine.figures import MARKS, Figure
from citow.engine.phases.corruption import pay, resistance
from citow.engine.spaces import canceller, space_count, taken_spaces
from citow.engine.standings import threat
from citow.engine.state import State
from citow.engine.view import View
from citow.learn.cards import card_motif
from citow.server.pages.board import layout
from citow.server.pages.rendering import ART, cached_macros, loaded, speaker_of
from citow.text import Speaker


def _short(value: object) -> object:
    """A tenth of a pixel is exact enough, and keeps the markup small."""
    return f"{round(value, 1):g}" if isinstance(value, float) else value


_templates = Environment(
    loader=PackageLoader("citow.server.pages.board"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=_short,
)
_templates.globals.update(layout=layout, art=ART)
_templates.globals.update(cached_macros(_templates, "sprite.svg"))
_templates.globals["pieces"] = SimpleNamespace(**cached_macros(_templates, "pieces.svg"))


def draw(template: str, **values: object) -> Markup:
    lines = loaded(_templates, template).render(values).splitlines()
    return Markup(" ".join(line.strip() for line in lines).replace("> <", "><"))


class Stack(NamedTuple):
    """Figures that are all alike. `words` names one of them in a move."""

    words: str
    owner: str
    controller: str
    kind: str
    marks: tuple[str, ...]
    number: int


class Card(NamedTuple):
    id: str
    title: str
    god: str
    cost: int
    magic: bool
    motif: str
    cancelled: bool
    captives: tuple[Stack, ...]


class Space(NamedTuple):
    """A card space: empty, holding a card, blocked by a figure, or closed by an effect."""

    card: Card | None = None
    blocker: Stack | None = None
    closed: bool = False


class Ruination(NamedTuple):
    """A ruination card that is still to be scored, and its two prizes."""

    number: int
    first: int
    second: int


class RegionContents(NamedTuple):
    region: str
    value: int
    resistance: int
    pay: int
    populous: bool
    stacks: tuple[Stack, ...]
    tokens: tuple[tuple[str, int], ...]
    spaces: tuple[Space, ...]
    corruption: tuple[tuple[str, int], ...]
    warpstones: int
    ruined: bool
    ruination: Ruination | None

    @property
    def total_to_ruin(self) -> int:
        """All that counts towards ruin."""
        return sum(amount for _, amount in self.corruption) + self.warpstones


def render_board(view: View, speaker: Speaker) -> Markup:
    """The pieces, to be laid over the terrain that `.board-map` paints."""
    return _board(render_regions(view.state, view.god, speaker).values(), speaker)


def render_blank_board(speaker: Speaker) -> Markup:
    """With a place for each region, which a script fills."""
    return _board((f'<g data-piece="region-{region}"></g>' for region in REGIONS), speaker)


def _board(regions: Iterable[str], speaker: Speaker) -> Markup:
    return draw("board.svg", regions=Markup("".join(regions)), say=speaker.say)


def render_regions(state: State, reader: God, speaker: Speaker) -> Mapping[str, str]:
    """By `data-piece`. Readers differ only in how many card spaces they may use."""
    usable = tuple([space_count(state, reader, region) for region in ALL_REGIONS])
    return _drawn_regions(state, usable, speaker)


@lru_cache(maxsize=256)
def _drawn_regions(state: State, usable: tuple[int, ...], speaker: Speaker) -> Mapping[str, str]:
    return {
        f"region-{name}": _drawn_region(_contents(state, at, usable[at], speaker), speaker.language)
        for at, name in enumerate(REGIONS)
    }


@lru_cache(maxsize=4096)
def _drawn_region(contents: RegionContents, language: str) -> Markup:
    """A move changes a region or two."""
    return draw("region.svg", contents=contents, speaker=speaker_of(language))


def _contents(state: State, region: Region, usable: int, speaker: Speaker) -> RegionContents:
    printed = state.rules.regions[region]
    return RegionContents(
        region=REGIONS[region],
        value=printed.value,
        resistance=resistance(state, region),
        pay=pay(state, region),
        populous=is_populous(state, region),
        stacks=_stacks(_blocking(state, region, NO_SPACE)),
        tokens=_present(TOKENS, state.tokens[region]),
        spaces=_spaces(state, region, usable, speaker),
        corruption=_present(GODS, state.corruption[region]),
        warpstones=state.tokens[region][WARPSTONE],
        ruined=bool(state.ruins[region]),
        ruination=_ruination(state, region),
    )


def _blocking(state: State, region: Region, space: int) -> tuple[Figure, ...]:
    return tuple([one for one in state.figures[region] if one.blocks == space])


@lru_cache(maxsize=4096)
def _present(names: tuple[str, ...], amounts: tuple[int, ...]) -> tuple[tuple[str, int], ...]:
    return tuple((name, amount) for name, amount in zip(names, amounts, strict=True) if amount)


@lru_cache(maxsize=4096)
def _stacks(figures: tuple[Figure, ...]) -> tuple[Stack, ...]:
    """Grouped by the god that controls them."""
    alike = Counter(map(_stack_of_one, sorted(figures, key=lambda one: one.god)))
    return tuple(stack._replace(number=number) for stack, number in alike.items())


def _stack_of_one(figure: Figure) -> Stack:
    marks = ["controlled"] if figure.god != figure.owner else []
    marks += [name for name, mark in MARKS.items() if figure.has(mark)]
    owner, controller = GODS[figure.owner], GODS[figure.god]
    return Stack(figure.words, owner, controller, KINDS[figure.kind], tuple(marks), 1)


def _spaces(state: State, region: Region, usable: int, speaker: Speaker) -> tuple[Space, ...]:
    """Two, or three once the third is used. A ruin shows its spaces only until they are cleared."""
    taken = taken_spaces(state, region)
    if state.ruins[region] and not taken:
        return ()
    free = 0 if state.ruins[region] else usable - len(taken)
    spaces = []
    for space in range(max([CARD_SPACES - 1, *taken]) + 1):
        if state.spaces[region][space]:
            spaces.append(Space(card=_card(state, region, space, speaker)))
        elif space in taken:
            (blocker,) = _stacks(_blocking(state, region, space))
            spaces.append(Space(blocker=blocker))
        else:
            spaces.append(Space(closed=free <= 0))
            free -= 1
    return tuple(spaces)


def _card(state: State, region: Region, space: int, speaker: Speaker) -> Card:
    card = state.spaces[region][space]
    printed = state.rules.chaos[card]
    captives = (one.figure for one in state.captives if (one.region, one.space) == (region, space))
    return Card(
        id=card,
        title=speaker.title(card),
        god=printed.god,
        cost=printed.cost,
        magic=printed.magic,
        motif=card_motif(card, state.rules),
        cancelled=canceller(state, card, region) is not None,
        captives=_stacks(tuple(captives)),
    )


def _ruination(state: State, region: Region) -> Ruination | None:
    if region not in state.unscored:
        return None
    number = state.ruins[region]
    return Ruination(number, *state.rules.regions[region].ruin[number - 1])


_ICONS: Final = {
    "vp": "icon-vp",
    "upgrade": "icon-upgrade",
    "draw": "icon-card",
    "remove-tokens": "icon-remove-token",
    "remove-corruption": "icon-remove-corruption",
    "victory": "icon-victory",
}


class Notch(NamedTuple):
    """One step of the dial, and the angle of its middle, clockwise from the top."""

    angle: float
    threat: int | None
    icon: str
    amount: int
    reward: str


def render_dial(view: View, god: str, speaker: Speaker, large: bool = False) -> Markup:
    """The small dial shows the next reward, and the large one shows them all."""
    state, index = view.state, GODS.index(god)
    steps = state.rules.sheets[index].dial
    return _drawn_dial(god, steps, state.dial[index], threat(state, index), speaker.language, large)


@lru_cache(maxsize=512)
def _drawn_dial(
    god: str, steps: tuple[DialStep, ...], turned: int, now: int, language: str, large: bool
) -> Markup:
    speaker = Speaker(language)
    notches = [
        Notch(
            angle=360 * index / len(steps),
            threat=step.threat,
            icon=_icon(step, god),
            amount=step.amount,
            reward=speaker.reward(step),
        )
        for index, step in enumerate(steps)
    ]
    template = "dial-large.svg" if large else "dial-small.svg"
    return draw(template, god=god, notches=notches, turned=turned, threat=now, say=speaker.say)


def _icon(step: DialStep, god: str) -> str:
    if step.reward is None:
        return f"emblem-{god}"
    return f"token-{step.token}" if step.reward == "place-tokens" else _ICONS[step.reward]
