"""In how many games each reconstructed upgrade acts when five `normal` bots hold it from the start.

    python -m benchmarks.idle_upgrades

In ordinary games the bots take some upgrades only as the game ends, too late for them to act.
"""

from collections import Counter

from citow.bots import make_bot
from citow.content import builtin
from citow.content.ids import GODS
from citow.content.model import is_reconstructed
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.set_up import set_up, table_rules
from citow.engine.view import View

GAMES = 15

for cards in ("base", "morrslieb"):
    rules = table_rules(GODS, {"cards": cards}, builtin())
    doubtful = [name for name, card in rules.upgrades.items() if is_reconstructed(card.grade)]
    acted = Counter(dict.fromkeys(doubtful, 0))
    for seed in range(GAMES):
        state = set_up(rules, Chance.seeded(seed))
        for name in doubtful:
            state.upgrades[rules.owner[name]] += (name,)
        state.refresh_global_effects()
        state.acted = set()
        bots = [make_bot("normal", seed) for _ in GODS]
        while asked := run.question(state):
            run.play(state, bots[asked.god].choose(View(state, asked.god)))
        acted.update(state.acted.intersection(doubtful))
    print(f"{cards}, of {GAMES} games: {dict(acted.most_common())}")
