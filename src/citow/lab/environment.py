"""The game as a PettingZoo environment. `Environment` is public; see docs/lab.md."""

from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar, Final

from citow.content.ids import BASE_GODS
from citow.engine import run
from citow.engine.errors import IllegalMoveError, SetupError
from citow.engine.rules import Rules
from citow.engine.set_up import table_rules
from citow.formats.content import ContentSource, load_content
from citow.formats.moves import legal_move
from citow.game import Game, state_of
from citow.lab.encoding import every_move, feature_names, features
from citow.lab.errors import needs_extra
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
        """A seed games as `Game.new` does, and settles the resets without one that follow."""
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
        self._hand_on()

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
        run.play_recorded(state, legal_move(state, self.moves[int(action)]))
        self._hand_on()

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

    def _hand_on(self) -> None:
        result = self._game.result
        self.agent_selection = self._game.to_move or self.agents[0]
        if result is not None:
            self.rewards = {god: 1.0 if god in result.winners else -1.0 for god in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {god: {"ending": result.reason} for god in self.agents}
            self._accumulate_rewards()
