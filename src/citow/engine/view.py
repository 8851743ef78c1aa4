"""What one god, or a spectator, may know."""

from collections import Counter
from typing import Any, Final

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS, spelling
from citow.engine import spaces
from citow.engine.chance import Chance
from citow.engine.constants import GOD_IDS, NOBODY, NOWHERE, God, Region
from citow.engine.moves import Move
from citow.engine.run import question
from citow.engine.standings import threat
from citow.engine.state import State
from citow.engine.statements import Prompt

HIDDEN: Final = "?"


class View:
    """`state` is a copy with every secret blanked, so whatever is read from it is safe to show."""

    def __init__(self, state: State, god: God) -> None:
        asked = question(state)
        self.god: Final = god  # NOBODY for a spectator
        self.to_move: Final = NOBODY if asked is None else asked.god
        self.prompt: Final[Prompt | None] = None if asked is None else asked.prompt(state)
        self.moves: Final[tuple[Move, ...]] = state.moves if self.to_move == god else ()
        # Which of a god's cards are out of sight is common knowledge; where each one is, is not.
        self.unseen: Final = [
            tuple(sorted(deck if owner == god else deck + state.hands[owner]))
            for owner, deck in enumerate(state.decks)
        ]
        self.state: Final = State(state.rules, Chance(""), state)
        self.state.moves = self.moves
        self.state.old_world_deck = (HIDDEN,) * len(state.old_world_deck)
        for owner in state.rules.gods:
            self.state.decks[owner] = (HIDDEN,) * len(state.decks[owner])
            if owner != god:
                self.state.hands[owner] = (HIDDEN,) * len(state.hands[owner])

    @staticmethod
    def of(state: State, god: str | None) -> "View":
        """By the god's id, or with None a spectator's."""
        return View(state, GOD_IDS.index(god))

    @property
    def hand(self) -> tuple[str, ...]:
        return () if self.god == NOBODY else self.state.hands[self.god]

    def sample(self, seed: int) -> State:
        """A whole state that fits this view, with the unseen cards and future dice made up."""
        chance = Chance.seeded(seed)
        state = State(self.state.rules, chance, self.state)
        for god in state.rules.gods:
            cards = chance.shuffled(self.unseen[god])
            held = 0 if god == self.god else len(state.hands[god])
            state.decks[god] = cards[held:]
            if god != self.god:
                state.hands[god] = tuple(sorted(cards[:held]))
        unrevealed = Counter(state.rules.old_world_pool) - Counter(state.old_world_seen)
        state.old_world_deck = chance.shuffled(unrevealed.elements())[: len(state.old_world_deck)]
        return state

    def to_dict(self) -> dict[str, Any]:
        state, result = self.state, self.state.result
        return {
            "god": GOD_IDS[self.god],
            "options": state.rules.options.model_dump(),
            "round": state.round,
            "phase": state.phase,
            "to_move": GOD_IDS[self.to_move],
            "prompt": None if self.prompt is None else self.prompt.to_dict(),
            "moves": [move.text for move in self.moves],
            "hand": list(self.hand),
            "result": result and {"reason": result.reason, "winners": result.winners[:]},
            "gods": {GODS[god]: self._god(god) for god in state.rules.gods},
            "regions": {name: self._region(region) for region, name in enumerate(REGIONS)},
            "old_world": {
                "track": [card or None for card in state.track],
                "revealed": list(state.old_world_seen),
                "deck_size": len(state.old_world_deck),
                "captives": [one.figure.words for one in state.captives if one.region == NOWHERE],
            },
        }

    def _god(self, god: God) -> dict[str, Any]:
        state = self.state
        return {
            "vp": state.vp[god],
            "power": state.power[god],
            "dial": state.dial[god],
            "threat": threat(state, god),
            "counters": state.counters[god],
            "peasants": state.peasants[god],
            "reserve": dict(zip(KINDS, state.reserve[god], strict=True)),
            "hand_size": len(state.hands[god]),
            "deck_size": len(state.decks[god]),
            "discards": list(state.discards[god]),
            "stored": list(state.stored[god]),
            "upgrades": [spelling(card) for card in state.upgrades[god]],
        }

    def _region(self, region: Region) -> dict[str, Any]:
        state = self.state
        return {
            "figures": [
                {"figure": one.words, "god": GODS[one.god], "slain": one.slain}
                for one in state.figures[region]
            ],
            "tokens": dict(zip(TOKENS, state.tokens[region], strict=True)),
            "corruption": {GODS[god]: state.corruption[region][god] for god in state.rules.gods},
            "cards": [
                {
                    "card": card,
                    "space": space + 1,
                    "cancelled": spaces.canceller(state, card, region) is not None,
                    "captives": [
                        one.figure.words
                        for one in state.captives
                        if (one.region, one.space) == (region, space)
                    ],
                }
                for space, card in spaces.cards_in(state, region)
            ],
            "ruination_card": state.ruins[region] or None,
        }
