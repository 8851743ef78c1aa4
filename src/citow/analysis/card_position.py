"""A position in which to try one card: its god is ready to play it, and it has something to do."""

from collections.abc import Iterator
from itertools import product
from typing import Any, Final, NamedTuple

from citow.content import Content
from citow.content.ids import BASE_GODS, GODS, KINDS, PHASES, REGIONS, GodId, RegionId, spelling
from citow.content.model import ChaosCard, OldWorldCard, Upgrade
from citow.content.named import effects_of
from citow.content.sentences import Fact, Sentence
from citow.engine import run
from citow.engine.constants import MAX_POWER, RUIN_AT
from citow.engine.moves import PASS, Move
from citow.engine.rules import Rules
from citow.engine.set_up import FEWEST_GODS, table_rules
from citow.engine.state import State
from citow.formats.mistakes import Mistake
from citow.formats.positions import read_position
from citow.formats.positions.model import Position
from citow.formats.positions.set_up import set_up

Data = dict[str, Any]
USUAL_REGION: Final = "empire"


class Scene(NamedTuple):
    """The ways in which the candidate positions differ."""

    is_near_ruin: bool
    from_draw_phase: bool
    is_strong: bool  # the card's god leads in VP and in the region


def position_for(card: str, content: Content) -> tuple[Position, RegionId]:
    """With the region to look at. It is the first of a few in which the card acts, if any."""
    rules = _rules_with(card, content)
    sketch = _Sketch(card, rules)
    candidates = []
    for scene in product((False, True), (False, True), (True, False)):
        position = read_position(sketch.data(Scene(*scene)), content)
        try:
            state = set_up(position, content)
        except Mistake:  # a set may have too few of something
            continue
        position = position.model_copy(update={"moves": sketch.opening(state)})
        candidates.append(position)
        if sketch.acts(state):
            return position, sketch.region
    return (candidates or [read_position(sketch.bare(), content)])[0], sketch.region


def _rules_with(card: str, content: Content) -> Rules:
    """The plainest table that has the card."""
    printed = content.every_card[card]
    owner = [] if isinstance(printed, OldWorldCard) else [printed.god]
    gods = list(dict.fromkeys([*owner, *BASE_GODS]))[:FEWEST_GODS]
    tables = [
        table_rules(gods, options, content)
        for options in ({}, {"cards": "morrslieb"}, {"old_world": "mixed"})
    ]
    return next(rules for rules in tables if card in rules.cards)


class _Sketch:
    def __init__(self, card: str, rules: Rules) -> None:
        self.card, self.rules, self.printed = card, rules, rules.cards[card]
        owner = GODS[rules.owner.get(card, rules.gods[0])]
        self.god, self.rival, self.third = owner, *(one for one in rules.god_ids if one != owner)
        parts = list(self._parts())
        named = [region for part in parts for region in getattr(part, "regions", None) or ()]
        self.region: RegionId = USUAL_REGION
        if named and USUAL_REGION not in named:
            self.region = named[0]
        self.tokens = {
            token
            for part in parts
            for token in (*(part.tokens or ()), *filter(None, self._single_tokens(part)))
            if not getattr(part, "none", False)
        }

    def _parts(self) -> Iterator[Any]:
        """Every sentence, fact and named effect on the card."""
        for effect in effects_of(self.printed):
            if not isinstance(effect, Sentence):
                yield effect
                continue
            for one in effect.walk():
                facts = (one.if_, one.with_, one.having, one.against, one.per and [one.per])
                yield from (one, *(fact for some in facts for fact in some or ()))

    @staticmethod
    def _single_tokens(part: Any) -> list[Any]:
        if isinstance(part, Fact):
            return ["warpstone"] if part.of == "magic" else []
        return [part.token, getattr(part, "near", None)]

    def bare(self) -> Data:
        """The card alone."""
        name = spelling(self.card)
        data: Data = {
            "gods": self.rules.god_ids,
            "options": self.rules.options.model_dump(),
            "phases": PHASES[PHASES.index("summoning") :],
            self.god: {},
        }
        if isinstance(self.printed, ChaosCard):
            data[self.god] = {"hand": [name], "power": min(self.printed.cost + 3, MAX_POWER)}
        elif isinstance(self.printed, Upgrade):
            data[self.god] = {"upgrades": [name]}
        else:
            later = [one for one in self.rules.old_world_pool if one != self.card][:2]
            data |= {"phases": PHASES, "old_world_deck": [name, *later]}
        return data

    def data(self, scene: Scene) -> Data:
        data = self.bare()
        if scene.from_draw_phase and isinstance(self.printed, Upgrade):
            data["phases"] = PHASES[PHASES.index("draw") :]
        for god, vp, power in (
            (self.god, 12 if scene.is_strong else 4, 5),
            (self.rival, 8, 3),
            (self.third, 6, 0),
        ):
            own, others = data.get(god, {}), self._other_cards(god)
            hand = [*own.get("hand", ()), *others[:2]]
            data[god] = {"vp": vp, "power": power, "discards": others[2:3], **own, "hand": hand}
        strong, weak = (3, 2, 1), (2, 1, 0)
        own_figures, rivals = (strong, weak) if scene.is_strong else ((1, 1, 0), strong)
        corruption = RUIN_AT // 2 - 1 if scene.is_near_ruin else 2
        data[self.region] = {
            self.god: self._presence(self.god, own_figures, corruption),
            self.rival: self._presence(self.rival, rivals, corruption),
            **dict.fromkeys(self.tokens, 1),
        }
        for neighbour in self.rules.content.regions[self.region].adjacent[:1]:
            data[neighbour] = {god: self._presence(god, (1, 0, 0), 1) for god in self.rules.god_ids}
            data[neighbour] |= dict.fromkeys(self.tokens - {"event"}, 1)
        return data

    def _other_cards(self, god: GodId) -> list[str]:
        """The dearest first, since some cards ask what another costs."""
        deck = dict.fromkeys(self.rules.decks[GODS.index(god)])
        others = [card for card in deck if card != self.card]
        return sorted(others, key=lambda card: -self.rules.chaos[card].cost)

    def _presence(self, god: GodId, figures: tuple[int, int, int], corruption: int) -> Data:
        """It leaves a cultist for the neighbouring region, and one to summon."""
        sheet = self.rules.content.gods[god]
        spare = {"cultist": 2, "warrior": 1, "daemon": 0}
        return {"corruption": corruption if sheet.corrupts else 0} | {
            kind: max(0, min(wanted, sheet.follower(kind).count - spare[kind]))
            for kind, wanted in zip(KINDS, figures, strict=True)
        }

    def opening(self, state: State) -> tuple[str, ...]:
        """If the rival's turn comes first, he takes it, so that the card's god is asked."""
        run.advance(state)
        if run.to_move(state) != self.rival or run.point(state) != run.TURN:
            return ()
        summons = [move for move in state.moves if move.verb == "summon"]
        move = next((one for one in summons if REGIONS[one.region] != self.region), PASS)
        run.play(state, move)
        return (move.text,)

    def acts(self, state: State) -> bool:
        """When everyone plays into the region for as long as they can."""
        while state.moves:
            run.play(state, min(state.moves, key=self._reluctance))
        return self.card in (state.acted or ())

    def _reluctance(self, move: Move) -> tuple[bool, bool, bool]:
        is_here = move.region == REGIONS.index(self.region)
        is_wasted = move.verb in ("summon", "play") and not is_here
        return is_wasted, move.card != self.card, move.verb in ("pass", "done")
