"""A bot of your own. From this folder:

citow simulate --seat nurgle=my_bot:Plaguebringer --seat khorne=random --seat tzeentch=random
"""

import random

POPULOUS = ("kislev", "empire", "bretonnia", "estalia")


class Plaguebringer:
    """Gathers fresh cultists in populous regions, where they turn Nurgle's dial."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def choose(self, view: dict, moves: list[str]) -> str:
        def appeal(move: str) -> int:
            match move.split():
                case ["summon", "cultist", region] if region in POPULOUS:
                    figures = view["regions"][region]["figures"]
                    friends = sum(figure["god"] == view["god"] for figure in figures)
                    return 10 + friends % 2  # it takes two corruption tokens, so finish a pair
                case ["play", _, region] if region in POPULOUS:
                    return 5
                case ["summon", *_, "from", _]:
                    return -2
                case ["pass"]:
                    return -1
            return 0

        best = max(map(appeal, moves))
        return self.random.choice([move for move in moves if appeal(move) == best])
