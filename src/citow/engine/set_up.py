"""Choosing a table and laying it out (S1 to S4)."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, Final

from pydantic import ValidationError

from citow.content import Content
from citow.content.ids import GODS
from citow.engine import run
from citow.engine.chance import Chance, ToldChance
from citow.engine.constants import ALL_REGIONS, God
from citow.engine.effects import rules_for
from citow.engine.errors import SetupError, first_fault
from citow.engine.hands import draw
from citow.engine.options import Options
from citow.engine.phases.round import BeginRound
from citow.engine.rules import Rules
from citow.engine.state import State
from citow.engine.table_questions import TellTokens, scatter, starting_tokens

FEWEST_GODS: Final = 3
STARTING_HAND: Final = 3


def table_rules(gods: object, options: Mapping[str, Any], content: Content) -> Rules:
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


def set_up(rules: Rules, chance: Chance, record: bool = True, held: int = 0) -> State:
    """S1 to S4, and on to the first decision."""
    state = State(rules, chance)
    state.held = held
    state.events = [] if record else None
    size = old_world_deck_size(len(rules.gods))
    state.old_world_deck = chance.shuffled(rules.old_world_pool)[:size]

    if not isinstance(chance, ToldChance):
        scatter(state, starting_tokens(rules), list(ALL_REGIONS))
    for god in rules.gods:
        state.decks[god] = chance.shuffled(rules.decks[god])
    return begin(state)


def set_up_at_table(rules: Rules, dealt: Iterable[str], seed: int | None = None) -> State:
    """A game that follows a real one. citow holds the cards of the `dealt` gods alone."""
    return set_up(rules, ToldChance(Chance.seeded(seed).key), held=holding_real_cards(rules, dealt))


def holding_real_cards(rules: Rules, dealt: object) -> int:
    """As `State.held`. With a narrower type, compiled code would refuse `dealt` before we do."""
    if isinstance(dealt, str) or not isinstance(dealt, Iterable):
        raise SetupError(f"The dealt gods must be a list of ids, not {dealt!r}.")
    numbers = [god_number(str(name), rules.god_ids) for name in dealt]
    return sum([1 << god for god in rules.gods if god not in numbers])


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
    if isinstance(state.chance, ToldChance):
        state.push(TellTokens())
    run.advance(state)
    return state
