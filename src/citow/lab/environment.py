"""The game as a PettingZoo environment. `Environment` is public; see docs/lab.md."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from random import Random
from typing import Any, ClassVar, Final

from citow.content.ids import BASE_GODS, KINDS, PHASES, REGIONS, TOKENS, spelling
from citow.content.sentences import MOST_OPTIONS
from citow.engine import moves, run
from citow.engine.constants import ALL_KINDS, ALL_REGIONS, ALL_SPACES, ALL_TOKENS, NO_SPACE, NOWHERE
from citow.engine.effect import Trait
from citow.engine.errors import IllegalMoveError, SetupError
from citow.engine.figures import MARKED, SHIELDED, Figure, figure
from citow.engine.moves import Move
from citow.engine.rules import Rules
from citow.engine.set_up import table_rules
from citow.formats.content import ContentSource, load_content
from citow.formats.moves import legal_move
from citow.game import Game, state_of
from citow.lab import needs_extra
from citow.text import Speaker

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError:
    raise ImportError(needs_extra("The PettingZoo environment", "pettingzoo")) from None

__all__ = ["Environment"]

_LARGEST: Final = 999


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """Takes the arguments of `Game.new`. The agents are the gods."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "citow_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        gods: Iterable[str] = BASE_GODS,
        *,
        content: ContentSource = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise SetupError(f"There is no render_mode {render_mode!r}. Use 'ansi' or None.")
        self.render_mode = render_mode
        rules = table_rules(gods, options, load_content(content))
        # Compiled rules can be neither copied nor pickled, so only what makes them is kept.
        self._table = (rules.god_ids, rules.options.model_dump(), rules.content)
        self._seeds = Random()
        self._dealt: Game | None = None
        self.possible_agents: list[str] = list(rules.god_ids)
        self.moves = every_move(rules)  # by action
        self.features = feature_names(rules)  # by place in an observation
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._places = {name: place for place, name in enumerate(self.features)}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            god: spaces.Discrete(len(self.moves)) for god in self.possible_agents
        }
        self.observation_spaces = {
            god: spaces.Dict(
                observation=spaces.Box(0, _LARGEST, (len(self.features),), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for god in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals as `Game.new` does, and settles the resets without one that follow."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(int(seed))
        gods, table_options, content = self._table
        self._dealt = Game.new(gods, int(seed), content=content, **table_options)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {god: {} for god in self.agents}
        self._select_agent()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self._game.view(agent)
        numbers = np.zeros(len(self.features), np.float32)
        for name, amount in features(view, self._rules):
            if amount:
                numbers[self._places[name]] += amount
        mask = np.zeros(len(self.moves), np.int8)
        mask[[self._actions[move] for move in view["moves"]]] = 1
        return {"observation": numbers.clip(0, _LARGEST), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action outside the mask raises IllegalMoveError and changes nothing."""
        if self._game.result is not None:
            self._was_dead_step(action)
            return
        if action is None or action not in range(len(self.moves)):
            raise IllegalMoveError(f"An action is 0 to {len(self.moves) - 1}, not {action!r}.")
        state = state_of(self._game)
        move = legal_move(state, self.moves[int(action)])
        state.events = []
        run.play(state, move)
        self._select_agent()

    def render(self) -> str | None:
        """What a spectator saw of the last step."""
        if self.render_mode is None:
            return None
        speaker, events = Speaker("en", self._rules), state_of(self._game).events or ()
        return "\n".join(speaker.event(event) for event in events if event.visible_to(None))

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    @property
    def _rules(self) -> Rules:
        return table_rules(*self._table)

    @property
    def _game(self) -> Game:
        if self._dealt is None:
            raise RuntimeError("Call reset() first.")
        return self._dealt

    def _select_agent(self) -> None:
        result = self._game.result
        self.agent_selection = self._game.to_move or self.agents[0]
        if result is not None:
            self.rewards = {god: 1.0 if god in result.winners else -1.0 for god in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {god: {"ending": result.reason} for god in self.agents}
            self._accumulate_rewards()


# Moves and views as numbers. Only plain views are read, so no secret gets in.

_CARD_VERBS: Final = ("discard", "keep", "take")


def every_move(rules: Rules) -> tuple[str, ...]:
    """The moves that an added card brings come last, so that it renumbers no other."""
    printed = [name for name, card in rules.cards.items() if not card.new]
    found = [*_plain_moves(rules), *_card_moves(rules, printed)]
    traits = _traits(rules, printed)
    found += _trait_moves(rules, traits)
    for card in [name for name in rules.cards if name not in printed]:
        found += _card_moves(rules, [card])
        if not rules.traits(card) <= traits:
            traits |= rules.traits(card)
            found += _trait_moves(rules, traits)
    return tuple(dict.fromkeys(move.text for move in found))


def _traits(rules: Rules, cards: Iterable[str]) -> set[Trait | None]:
    return {trait for card in cards for trait in rules.traits(card)}


def every_figure(rules: Rules, traits: set[Trait | None]) -> list[Figure]:
    """One of each that moves can tell apart, with only the adjectives that these traits give."""
    controllable = not traits.isdisjoint(("controls", "enthrals"))
    shields = (0, SHIELDED) if "shields" in traits else (0,)
    marks = (0, MARKED) if "marks" in traits else (0,)
    blocks = (NO_SPACE, 0) if "blocks-space" in traits else (NO_SPACE,)
    figures = [
        figure(owner, kind, god, shield | mark, NO_SPACE, space)
        for owner, kind in product(rules.gods, ALL_KINDS)
        for god in (rules.gods if controllable else (owner,))
        for shield, mark, space in product(shields, marks, blocks)
    ]
    return list({one.words: one for one in figures}.values())


def _plain_moves(rules: Rules) -> Iterator[Move]:
    yield from (moves.PASS, moves.DONE)
    yield from map(moves.choose_region, ALL_REGIONS)
    yield from map(moves.choose_god, rules.gods)
    for god, region in product(rules.gods, ALL_REGIONS):
        yield moves.choose_corruption(god, region)
    for token in ALL_TOKENS:
        yield moves.kill_token(token, NOWHERE)
        yield from (moves.choose_token(token, region) for region in ALL_REGIONS)


def _card_moves(rules: Rules, cards: list[str]) -> Iterator[Move]:
    for card in filter(rules.chaos.__contains__, cards):
        yield from moves.plays(card)
        yield from (moves.about_card(verb, card) for verb in _CARD_VERBS)
        yield from (moves.replace(card, NOWHERE, space) for space in ALL_SPACES)
    yield from (moves.about_card("upgrade", card) for card in cards if card in rules.upgrades)


def _trait_moves(rules: Rules, traits: set[Trait | None]) -> Iterator[Move]:
    for one in every_figure(rules, traits):
        yield from _moves_naming(one)
    if "offers-options" in traits:
        yield from map(moves.choose_option, range(MOST_OPTIONS))


def _moves_naming(one: Figure) -> Iterator[Move]:
    yield moves.kill(one, NOWHERE)
    yield from (moves.choose_figure(one, region) for region in ALL_REGIONS)
    for name in (one.noun,) if one.god == one.owner else (one.noun, one.words):
        yield moves.remove(one, name, NOWHERE)
        for origin in (NOWHERE, *ALL_REGIONS):
            yield from (move for move in moves.summons(one, name, origin) if move.region != origin)


Feature = tuple[str, int]

# What the rules ask. A card's own question is known by its source, and by the moves on offer.
PROMPTS: Final = (
    "turn",
    "choose-space",
    "discard",
    "may-discard",
    "assign-hits",
    "assign-parting-hits",
    "give-up-figure",
    "hero-strikes",
    "choose-upgrade",
    "place-token",
    "remove-token",
    "remove-any-token",
    "remove-corruption",
)
_SHEET: Final = ("vp", "power", "dial", "threat", "counters", "peasants", "hand_size", "deck_size")
_PILES: Final = ("discards", "stored", "upgrades")


def feature_names(rules: Rules) -> tuple[str, ...]:
    """All that `features` can name at this table."""
    gods, figures = (
        rules.god_ids,
        [one.words for one in every_figure(rules, _traits(rules, rules.cards))],
    )
    plain = [f"{god} {kind}" for god, kind in product(gods, KINDS)]
    spaces = [str(space + 1) for space in ALL_SPACES]
    groups: list[tuple[Iterable[str], ...]] = [
        (["round", "old_world/deck_size", "prompt/amount"],),
        (["god", "to_move"], gods),
        (["phase"], PHASES),
        (["prompt/kind"], [*PROMPTS, "card"]),
        (["prompt/source"], map(spelling, rules.cards)),
        (["prompt/region"], REGIONS),
        (["prompt/token"], TOKENS),
        (["prompt/figure"], figures),
        (["hand", "prompt/cards", "discards", "stored"], rules.chaos),
        (["upgrades"], map(spelling, rules.upgrades)),
        (gods, [*_SHEET, *(f"reserve/{kind}" for kind in KINDS)]),
        (["old_world/track/1", "old_world/track/2", "old_world/revealed"], rules.old_world),
        (["old_world", *REGIONS], ["captives"], plain),
        (REGIONS, ["ruination_card"]),
        (REGIONS, ["tokens"], TOKENS),
        (REGIONS, ["corruption", "commands"], gods),
        (REGIONS, ["figures"], figures),
        (REGIONS, ["slain"], plain),
        (REGIONS, ["cards"], rules.chaos),
        (REGIONS, ["space"], spaces, [*gods, "cancelled"]),
    ]
    return tuple("/".join(parts) for group in groups for parts in product(*group))


def features(view: Mapping[str, Any], rules: Rules) -> Iterator[Feature]:
    """Takes `Game.view`. A name that comes several times is to be added up."""
    yield "round", view["round"]
    for key in ("god", "to_move", "phase"):
        yield from _each(key, [view[key]])
    yield from _each("hand", view["hand"])
    if view["prompt"]:
        yield from _prompt(view["prompt"])
    for god, sheet in view["gods"].items():
        yield from ((f"{god}/{key}", sheet[key]) for key in _SHEET)
        yield from _amounts(f"{god}/reserve", sheet["reserve"])
        for pile in _PILES:
            yield from _each(pile, sheet[pile])
    for name, region in view["regions"].items():
        yield from _region(name, region, rules)
    world = view["old_world"]
    yield "old_world/deck_size", world["deck_size"]
    yield from _each("old_world/revealed", world["revealed"])
    yield from _each("old_world/captives", map(_plain, world["captives"]))
    for slot, card in enumerate(world["track"], 1):
        yield from _each(f"old_world/track/{slot}", [card])


def _prompt(prompt: Mapping[str, Any]) -> Iterator[Feature]:
    yield f"prompt/kind/{prompt['kind'] if prompt['kind'] in PROMPTS else 'card'}", 1
    yield "prompt/amount", prompt.get("amount", 0)
    yield from _each("prompt/cards", prompt.get("cards", ()))
    for key in ("source", "region", "token", "figure"):
        yield from _each(f"prompt/{key}", [prompt.get(key)])


def _region(name: str, region: Mapping[str, Any], rules: Rules) -> Iterator[Feature]:
    yield f"{name}/ruination_card", region["ruination_card"] or 0
    yield from _amounts(f"{name}/tokens", region["tokens"])
    yield from _amounts(f"{name}/corruption", region["corruption"])
    for one in region["figures"]:
        yield f"{name}/figures/{one['figure']}", 1
        yield f"{name}/commands/{one['god']}", 1
        yield f"{name}/slain/{_plain(one['figure'])}", one["slain"]
    for card in region["cards"]:
        yield f"{name}/cards/{card['card']}", 1
        yield f"{name}/space/{card['space']}/{rules.chaos[card['card']].god}", 1
        yield f"{name}/space/{card['space']}/cancelled", card["cancelled"]
        yield from _each(f"{name}/captives", map(_plain, card["captives"]))


def _each(group: str, names: Iterable[str | None]) -> Iterator[Feature]:
    return ((f"{group}/{name}", 1) for name in names if name)


def _amounts(group: str, amounts: Mapping[str, int]) -> Iterator[Feature]:
    return ((f"{group}/{name}", amount) for name, amount in amounts.items())


def _plain(figure: str) -> str:
    """Its owner and class, without adjectives."""
    owner, *_, kind = figure.split()
    return f"{owner} {kind}"
