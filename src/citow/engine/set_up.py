"""Choosing a table and laying it out (S1 to S4)."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, Final

from pydantic import ValidationError

from citow.content import Content
from citow.content.ids import GODS
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.constants import ALL_REGIONS, NO_TOKEN, NOBLE, PEASANT, SKAVEN, WARPSTONE, God
from citow.engine.effects import rules_for
from citow.engine.errors import SetupError, first_fault
from citow.engine.hands import draw
from citow.engine.options import Options
from citow.engine.phases.round import BeginRound
from citow.engine.pieces import place_tokens
from citow.engine.rules import Rules
from citow.engine.state import State

FEWEST_GODS: Final = 3
STARTING_HAND: Final = 3


def table_rules(gods: Iterable[str], options: Mapping[str, Any], content: Content) -> Rules:
    """S1."""
    if isinstance(gods, str) or not isinstance(gods, Iterable):
        raise SetupError(f"The gods must be a list of ids, not {gods!r}.")
    names = [str(god) for god in gods]
    numbers = sorted(god_number(name, GODS) for name in names)
    if len(set(names)) < len(names):
        raise SetupError("Each god can play only once.")
    if len(names) < FEWEST_GODS:
        raise SetupError(f"A game needs 3 to 5 gods, not {len(names)}.")
    for name in options.keys() - Options.model_fields.keys():
        raise SetupError(_unknown("option", name, Options.model_fields))
    try:
        return rules_for(content, tuple(numbers), Options.model_validate(options))
    except ValidationError as error:
        raise SetupError(f"Bad option {first_fault(error)}.") from error


def god_number(name: str, among: Iterable[str]) -> God:
    if name not in among:
        raise SetupError(_unknown("god", name, among))
    return GODS.index(name)


def _unknown(what: str, name: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(name, list(known), n=1)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from {', '.join(known)}."
    return f"There is no {what} {name!r} here. {hint}"


def old_world_deck_size(players: int) -> int:
    """S3."""
    return 8 if players == 3 else 7


def set_up(rules: Rules, chance: Chance, record: bool = True) -> State:
    """S1 to S4, and on to the first decision."""
    state = State(rules, chance)
    state.events = [] if record else None
    size = old_world_deck_size(len(rules.gods))
    state.old_world_deck = chance.shuffled(rules.old_world_pool)[:size]

    tokens = [NOBLE] * 2 + [WARPSTONE] * rules.options.starting_warpstones + [PEASANT] * 2
    tokens += [SKAVEN if rules.with_the_rat else PEASANT] * 2
    tokens += [NO_TOKEN] * (len(ALL_REGIONS) - len(tokens))
    for region, token in enumerate(chance.shuffled(tokens)):
        if token != NO_TOKEN:
            place_tokens(state, token, region, 1, "")

    for god in rules.gods:
        state.decks[god] = chance.shuffled(rules.decks[god])
    return begin(state)


def begin(state: State) -> State:
    """With the decks and tokens in place, deal the hands and run to the first decision."""
    for god in state.rules.gods:
        sheet = state.rules.sheets[god]
        state.power[god], state.vp[god] = sheet.power, sheet.starting_vp or 0
        # A house rule may name an upgrade of each set, of which only one is at the table.
        given = [state.rules.card_id(name) for name in sheet.starting_upgrades or ()]
        state.upgrades[god] = tuple(
            [one for one in state.rules.upgrade_choices[god] if one in given]
        )
        draw(state, god, STARTING_HAND)
    state.refresh_global_effects()
    state.push(BeginRound())
    run.advance(state)
    return state
