"""What one god, or a spectator, may know."""

from typing import Any, Final

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS, spelling
from citow.engine import spaces
from citow.engine.chance import Chance, ToldChance
from citow.engine.constants import GOD_IDS, HIDDEN, NOBODY, NOWHERE, God, Region
from citow.engine.moves import Move
from citow.engine.phases.old_world import deal_deck
from citow.engine.run import moves, question, to_move
from citow.engine.standings import threat
from citow.engine.state import State
from citow.engine.statements import Prompt

__all__ = ["HIDDEN", "View"]


class View:
    """`state` is a copy with every secret blanked, so whatever is read from it is safe to show."""

    def __init__(self, state: State, god: God) -> None:
        asked = question(state)
        self.god: Final = god  # NOBODY for a spectator
        self.to_move: Final = NOBODY if asked is None else asked.god
        self.prompt: Final[Prompt | None] = None if asked is None else asked.prompt(state)
        self.is_at_table: Final = isinstance(state.chance, ToldChance)
        # Anybody at a real table may enter what a god with real cards does.
        is_open = self.to_move == god or (god == NOBODY and state.holds_real_cards(self.to_move))
        self.moves: Final[tuple[Move, ...]] = state.moves if is_open else ()
        self._sees: Final = NOBODY if state.holds_real_cards(god) else god  # whose hand
        # Which of a god's cards are out of sight is common knowledge; where each one is, is not.
        self.unseen: Final = [
            tuple(sorted(deck if owner == self._sees else deck + state.hands[owner]))
            for owner, deck in enumerate(state.decks)
        ]
        self.state: Final = State(state.rules, Chance(""), state)
        self.state.moves = self.moves
        self.state.old_world_deck = (HIDDEN,) * len(state.old_world_deck)
        for owner in state.rules.gods:
            self.state.decks[owner] = (HIDDEN,) * len(state.decks[owner])
            if owner != self._sees:
                self.state.hands[owner] = (HIDDEN,) * len(state.hands[owner])

    @staticmethod
    def of(state: State, god: str | None) -> "View":
        """By the god's id, or with None a spectator's."""
        return View(state, GOD_IDS.index(god))

    @property
    def hand(self) -> tuple[str, ...]:
        return () if self._sees == NOBODY else self.state.hands[self.god]

    def sample(self, seed: int) -> State:
        """A whole state that fits this view, with the unseen cards and future dice made up."""
        chance = Chance.seeded(seed)
        state = State(self.state.rules, chance, self.state)
        for god in state.rules.gods:
            cards = chance.shuffled(self.unseen[god])
            held = 0 if god == self._sees else len(state.hands[god])
            state.decks[god] = cards[held:]
            if god != self._sees:
                state.hands[god] = tuple(sorted(cards[:held]))
        deal_deck(state, len(state.old_world_deck))
        state.held = 0
        if self.moves and self.to_move != self._sees:  # they were for any hand, and this is one
            state.moves = tuple(moves(state))
        return state

    def to_dict(self) -> dict[str, Any]:
        state, result = self.state, self.state.result
        return {
            "god": GOD_IDS[self.god],
            "options": state.rules.options.model_dump(),
            "round": state.round,
            "phase": state.phase,
            "to_move": to_move(state),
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
