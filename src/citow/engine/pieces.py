"""The one way to move, kill or return a figure, and to place or remove a token."""

from citow.engine import events, hooks
from citow.engine.board import in_supply
from citow.engine.constants import NO_TOKEN, NOWHERE, God, Kind, Region, Token
from citow.engine.effect import Effect
from citow.engine.figures import MARKED, SLAIN, Captive, Figure, plain
from citow.engine.state import KILLS, PLACED, PLACED_IN_STEP, State, count_up
from citow.engine.steps import Step


def _add(rows: list[tuple[int, ...]], row: int, column: int, amount: int) -> None:
    values = list(rows[row])
    values[column] += amount
    rows[row] = tuple(values)


def lift(state: State, figure: Figure, region: Region) -> None:
    """Take a figure from a region, or with NOWHERE from reserve."""
    if region == NOWHERE:
        _add(state.reserve, figure.owner, figure.kind, -1)
    else:
        figures = list(state.figures[region])
        figures.remove(figure)
        state.figures[region] = tuple(figures)


def put(state: State, figure: Figure, region: Region) -> None:
    """Stand a figure in a region, or with NOWHERE return it to its owner's reserve."""
    if region == NOWHERE:
        _add(state.reserve, figure.owner, figure.kind, 1)
    else:
        figures, at = list(state.figures[region]), 0
        while at < len(figures) and figures[at].order < figure.order:
            at += 1
        figures.insert(at, figure)
        state.figures[region] = tuple(figures)


def alter(state: State, figure: Figure, region: Region, becomes: Figure) -> None:
    lift(state, figure, region)
    put(state, becomes, region)


def mark(state: State, figure: Figure, region: Region, by: Effect) -> None:
    """For as long as both it and the card stay in the region."""
    alter(state, figure, region, figure.bound(figure.god, by.space).with_mark(MARKED))
    state.emit(events.Marked(figure.words, region, by.card, by.god))


def control(state: State, figure: Figure, region: Region, by: Effect, space: int) -> None:
    """C5: while the card in `space` holds it, or with NO_SPACE for the round."""
    alter(state, figure, region, figure.bound(by.god, space))
    state.emit(events.Controlled(figure.words, region, by.card, by.god))


def free(state: State, figure: Figure, region: Region) -> None:
    """End another god's control of a figure, or a card's mark on it."""
    alter(state, figure, region, figure.freed())
    if figure.god != figure.owner:
        state.emit(events.Freed(figure.freed().words, region))


def relocate(state: State, figure: Figure, origin: Region, region: Region) -> None:
    lift(state, figure, origin)
    put(state, figure.lifted(), region)


def move_figure(state: State, figure: Figure, origin: Region, region: Region, source: str) -> None:
    relocate(state, figure, origin, region)
    state.emit(events.FigureMoved(figure.words, origin, region, source))


def place_figure(state: State, god: God, kind: Kind, region: Region, source: str) -> None:
    """From reserve, if there is one. This is no summon."""
    if state.reserve[god][kind]:
        relocate(state, plain(god, kind), NOWHERE, region)
        state.emit(events.FigurePlaced(plain(god, kind).words, region, source))


def remove_figure(
    state: State, figure: Figure, region: Region, source: str, by: Token = NO_TOKEN
) -> None:
    """Back to reserve. This is no kill."""
    relocate(state, figure, region, NOWHERE)
    state.emit(events.FigureRemoved(figure.words, region, source, by))


def kill(
    state: State, killer: God, figure: Figure, region: Region, hits: int, source: str = ""
) -> None:
    """The figure stays, slain, until `bury_the_slain`."""
    slain = figure.with_mark(SLAIN)
    alter(state, figure, region, slain)
    count_up(state.this_round, KILLS, killer, region)
    if state.battle is not None:
        state.battle.kills += ((killer, figure),)
    state.emit(events.Killed(killer, figure.words, hits, region, source))
    work: list[Step] = []
    for effect in state.using(hooks.ON_KILL, region):
        effect.on_kill(state, killer, slain, region, work)
    state.push_all(work)


def bury_the_slain(state: State, region: Region) -> None:
    for figure in state.figures[region]:
        if figure.slain:
            lift(state, figure, region)
            bury(state, plain(figure.owner, figure.kind), region)


def bury(state: State, figure: Figure, region: Region) -> None:
    """A killed figure goes to reserve, unless a card claims it."""
    for effect in state.using(hooks.TAKES_THE_DEAD, region):
        lies_in = region if effect.card in state.rules.chaos else NOWHERE
        state.captives += (Captive(figure, effect.card, lies_in, effect.space),)
        state.emit(events.Captured(figure.words, region, effect.card))
        return
    put(state, figure, NOWHERE)


def take_captives(state: State, card: str, region: Region, space: int) -> list[Figure]:
    """Take the figures off a card, for the caller to put somewhere."""
    held = [one for one in state.captives if one[1:] == (card, region, space)]
    state.captives = tuple([one for one in state.captives if one not in held])
    return [one.figure for one in held]


def place_tokens(state: State, token: Token, region: Region, amount: int, source: str) -> None:
    """As many as the supply has (C6), and none in a ruin (R8)."""
    amount = min(amount, in_supply(state, token))
    if amount > 0 and not state.ruins[region]:
        _add(state.tokens, region, token, amount)
        state.emit(events.TokensPlaced(token, amount, region, source))


def remove_tokens(state: State, token: Token, region: Region, amount: int, source: str) -> None:
    amount = min(amount, state.tokens[region][token])
    if amount > 0:
        _add(state.tokens, region, token, -amount)
        state.emit(events.TokensRemoved(token, amount, region, source))


def move_token(state: State, token: Token, origin: Region, region: Region, source: str) -> None:
    _add(state.tokens, origin, token, -1)
    _add(state.tokens, region, token, 1)
    state.emit(events.TokenMoved(token, origin, region, source))


def claim_peasant(state: State, god: God, token: Token, region: Region) -> None:
    _add(state.tokens, region, token, -1)
    state.peasants[god] += 1
    state.emit(events.PeasantKilled(god, region))


def place_corruption(
    state: State, god: God, region: Region, amount: int, source: str = "", earns: bool = True
) -> None:
    """With `earns` false, it meets no dial condition."""
    if amount <= 0 or state.ruins[region] or not state.rules.corrupts[god]:
        return
    for effect in state.using(hooks.BANS_CORRUPTION, region):
        if effect.applies(state, god, region):
            state.emit(events.Banned(god, "corruption", region, effect.card))
            return
    _add(state.corruption, region, god, amount)
    if state.events is not None:
        state.emit(events.CorruptionPlaced(god, amount, region, source))
    count_up(state.this_round, PLACED, god, region, amount)
    if earns:
        count_up(state.this_phase, PLACED, god, region, amount)
        if state.corruption_step:
            count_up(state.this_phase, PLACED_IN_STEP, god, region, amount)
        for effect in state.using(hooks.ON_CORRUPTION, region):
            effect.on_corruption(state, god, region)


def remove_corruption(state: State, god: God, region: Region, amount: int, source: str) -> None:
    amount = min(amount, state.corruption[region][god])
    if amount > 0:
        _add(state.corruption, region, god, -amount)
        state.emit(events.CorruptionRemoved(god, amount, region, source))
