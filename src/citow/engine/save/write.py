"""A state as plain data, as `format.py` describes it."""

from typing import Any, cast

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS, spelling
from citow.engine.chance import ToldChance
from citow.engine.constants import GOD_IDS, NO_SPACE, REGION_IDS, God, Region
from citow.engine.effect import Effect
from citow.engine.figures import MARKS, Figure
from citow.engine.save.format import FORMAT
from citow.engine.state import Battle, State, Tally
from citow.engine.steps import Step

Data = dict[str, Any]


def save(state: State) -> Data:
    chance = state.chance
    is_told = isinstance(chance, ToldChance)
    return {
        **({"format": FORMAT, "real_table": _real_table(state)} if is_told else {"format": 1}),
        "options": state.rules.options.model_dump(),
        "chance": {"key": chance.key, "used": chance.used, "script": list(chance.script)},
        **save_table(state),
        "this_round": _tally(state.this_round),
        "this_phase": _tally(state.this_phase),
        "battle": None if state.battle is None else _battle(state.battle),
        "stack": [_step(step) for step in state._stack],
    }


def save_table(state: State) -> Data:
    """What lies on the table, without the dice to come and the work in hand."""
    return {
        "round": state.round,
        "phase": state.phase,
        "corruption_step": state.corruption_step,
        "result": None if state.result is None else state.result._asdict(),
        "gods": {GODS[god]: _god(state, god) for god in state.rules.gods},
        "regions": {name: _region(state, region) for region, name in enumerate(REGIONS)},
        "unscored": [REGIONS[region] for region in state.unscored],
        "captives": [
            {
                "figure": _figure(one.figure),
                "card": one.card,
                "region": REGION_IDS[one.region],
                "space": _space(one.space),
            }
            for one in state.captives
        ],
        "track": list(state.track),
        "old_world_deck": list(state.old_world_deck),
        "old_world_seen": list(state.old_world_seen),
    }


def _real_table(state: State) -> Data:
    return {
        "held": [GODS[god] for god in state.rules.gods if state.holds_real_cards(god)],
        "by_hand": list(state.rules.by_hand),
    }


def _space(space: int) -> int | None:
    return None if space == NO_SPACE else space


def _god(state: State, god: God) -> Data:
    return {
        "vp": state.vp[god],
        "power": state.power[god],
        "dial": state.dial[god],
        "counters": state.counters[god],
        "peasants": state.peasants[god],
        "reserve": list(state.reserve[god]),
        "hand": list(state.hands[god]),
        "deck": list(state.decks[god]),
        "discards": list(state.discards[god]),
        "stored": list(state.stored[god]),
        "upgrades": [spelling(card) for card in state.upgrades[god]],
    }


def _region(state: State, region: Region) -> Data:
    data = {
        "figures": [_figure(one) for one in state.figures[region]],
        "tokens": {TOKENS[at]: n for at, n in enumerate(state.tokens[region]) if n},
        "corruption": {GODS[at]: n for at, n in enumerate(state.corruption[region]) if n},
        "spaces": list(state.spaces[region]) if any(state.spaces[region]) else None,
        "ruination_card": state.ruins[region],
    }
    return {key: value for key, value in data.items() if value}


def _figure(figure: Figure) -> Data:
    data = {
        "owner": GODS[figure.owner],
        "kind": KINDS[figure.kind],
        "controller": None if figure.god == figure.owner else GODS[figure.god],
        "marks": [name for name, mark in MARKS.items() if figure.has(mark)] or None,
        "bond": _space(figure.bond),
        "blocks": _space(figure.blocks),
    }
    return {key: value for key, value in data.items() if value is not None}


def _tally(tally: Tally) -> list[list[Any]]:
    return [
        [spelling(fact), GOD_IDS[god], REGION_IDS[at], n] for (fact, god, at), n in tally.items()
    ]


def _battle(battle: Battle) -> Data:
    return {
        "region": REGIONS[battle.region],
        "fighters": [_figure(one) for one in battle.fighters],
        "rolled": battle.rolled[:],
        "hits": battle.hits[:],
        "fours": battle.fours[:],
        "parting": [[GODS[by], GODS[to], n] for (by, to), n in battle.parting.items()],
        "kills": [[GOD_IDS[killer], _figure(one)] for killer, one in battle.kills],
    }


def attributes(step: Step) -> Data:
    """Unlike `vars`, this works on a compiled class too."""
    return cast(Data | None, step.__getstate__()) or {}


def _step(step: Step) -> Data:
    data: Data = {"step": step.id}
    for name, value in sorted(attributes(step).items()):
        if isinstance(value, Effect):
            god = None if value.card else GODS[value.god]
            space = _space(value.space)
            data["effect"] = {
                "card": spelling(value.card),
                "index": value.index,
                "space": space,
                "god": god,
            }
        elif isinstance(value, Figure):
            data["figure"] = _figure(value)
        elif value is not None:
            plain = list(value) if isinstance(value, tuple) else value
            data.setdefault("fields", {})[name] = spelling(value) if name == "source" else plain
    return data
