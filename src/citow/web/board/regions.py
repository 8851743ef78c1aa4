"""Reading each region's scene from a view, and drawing the nine of them."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from markupsafe import Markup

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine.figures import MARKS, Figure
from citow.engine.names import ALL_REGIONS, CARD_SPACES, NO_SPACE, WARPSTONE, God, Region
from citow.engine.phases.corruption import pay, resistance
from citow.engine.spaces import canceller, space_count, taken_spaces
from citow.engine.state import State
from citow.engine.view import View
from citow.text import Speaker
from citow.web.board.drawing import draw
from citow.web.board.motifs import card_motif
from citow.web.board.scene import Card, Ruination, Scene, Space, Stack

_REGIONS_GO_HERE = "<!--regions-->"


def render_board(view: View, speaker: Speaker) -> Markup:
    """The pieces, to be laid over the terrain that `.board-map` paints."""
    scenes = [_scene(view, region, speaker) for region in ALL_REGIONS]
    regions = [_drawn(scene, speaker.language) for scene in scenes]
    opening, _, closing = _frame(speaker.language).partition(_REGIONS_GO_HERE)
    return Markup("".join([opening, *regions, closing]))


@cache
def _frame(language: str) -> str:
    return str(draw("board.svg", regions=Markup(_REGIONS_GO_HERE), say=Speaker(language).say))


@lru_cache(maxsize=4096)
def _drawn(scene: Scene, language: str) -> Markup:
    """A move changes a region or two, and most readers see the same."""
    return draw("region.svg", scene=scene, speaker=Speaker(language))


def _scene(view: View, region: Region, speaker: Speaker) -> Scene:
    state = view.state
    printed = state.rules.regions[region]
    return Scene(
        region=REGIONS[region],
        value=printed.value,
        resistance=resistance(state, region),
        pay=pay(state, region),
        populous=printed.populous,
        stacks=_stacks(one for one in state.figures[region] if one.blocks == NO_SPACE),
        tokens=_present(TOKENS, state.tokens[region]),
        spaces=_spaces(state, view.god, region, speaker),
        corruption=_present(GODS, state.corruption[region]),
        warpstones=state.tokens[region][WARPSTONE],
        ruined=bool(state.ruins[region]),
        ruination=_ruination(state, region),
    )


def _present(names: Iterable[str], amounts: Iterable[int]) -> tuple[tuple[str, int], ...]:
    return tuple((name, amount) for name, amount in zip(names, amounts, strict=True) if amount)


def _stacks(figures: Iterable[Figure]) -> tuple[Stack, ...]:
    """Grouped by the god that controls them."""
    alike = Counter(map(_stack_of_one, sorted(figures, key=lambda one: one.god)))
    return tuple(stack._replace(number=number) for stack, number in alike.items())


def _stack_of_one(figure: Figure) -> Stack:
    marks = ["controlled"] if figure.god != figure.owner else []
    marks += [name for name, mark in MARKS.items() if figure.has(mark)]
    owner, controller = GODS[figure.owner], GODS[figure.god]
    return Stack(figure.words, owner, controller, KINDS[figure.kind], tuple(marks), 1)


def _spaces(state: State, reader: God, region: Region, speaker: Speaker) -> tuple[Space, ...]:
    """Two, or three once the third is used. A ruin shows its spaces only until they are cleared."""
    taken = taken_spaces(state, region)
    if state.ruins[region] and not taken:
        return ()
    free = 0 if state.ruins[region] else space_count(state, reader, region) - len(taken)
    spaces = []
    for space in range(max([CARD_SPACES - 1, *taken]) + 1):
        if state.spaces[region][space]:
            spaces.append(Space(card=_card(state, region, space, speaker)))
        elif space in taken:
            (blocker,) = _stacks(one for one in state.figures[region] if one.blocks == space)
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
        captives=_stacks(captives),
    )


def _ruination(state: State, region: Region) -> Ruination | None:
    if region not in state.unscored:
        return None
    number = state.ruins[region]
    return Ruination(number, *state.rules.regions[region].ruin[number - 1])
