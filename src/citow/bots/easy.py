"""The `easy` bot: `normal` with a beginner's habits."""

from typing import Final

from citow.bots.base import Bot
from citow.bots.evaluation import Evaluator
from citow.bots.normal import NormalBot
from citow.bots.weights import WEIGHTS, Weights, default_weights
from citow.engine.constants import ALL_REGIONS, NOWHERE
from citow.engine.moves import Move
from citow.engine.view import View

# It hardly minds who is winning.
RIVALRY: Final = 0.1
# It plays for this round: so much is left of what `normal` gives to these features.
NEGLECTED: Final = {"exposure": 0.0, "reach": 0.3, "claims": 0.4, "holdings": 0.5, "cards": 0.5}
# In a turn, the chances that it looks at a region, and that it thinks of its cards.
NOTICES_REGION: Final = 0.5
NOTICES_CARDS: Final = 0.45


class EasyBot(Bot):
    """Each move has a purpose, but it is the best of only those that the bot has noticed."""

    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        evaluator = Evaluator(_short_sighted(), RIVALRY)
        self._normal: Final = NormalBot(self.random.getrandbits(32), evaluator)

    def choose(self, view: View) -> Move:
        if view.prompt is not None and view.prompt.kind == "turn":
            world = view.sample(self.random.getrandbits(32))
            world.moves = self._noticed(view.moves)
            move = self._normal.choose(View(world, view.god))
            # Before it gives up its power, even a beginner has another look.
            if move.verb != "pass":
                return move
        return self._normal.choose(view)

    def _noticed(self, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        regions = [NOWHERE, *[at for at in ALL_REGIONS if self.random.random() < NOTICES_REGION]]
        cards = self.random.random() < NOTICES_CARDS
        return tuple([one for one in moves if one.region in regions and (cards or not one.card)])


def _short_sighted() -> Weights:
    shares = [NEGLECTED.get(name, 1.0) for name in WEIGHTS]
    return [[weight * shares[at] for at, weight in enumerate(row)] for row in default_weights()]
