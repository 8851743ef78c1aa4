import tomllib

from citow import Game
from citow.content import builtin
from citow.content.ids import BASE_GODS
from citow.engine.chance import Chance
from citow.engine.phases.round import BeginRound
from citow.formats.positions import play_out
from tests.games import view_of

ROUND = ["summoning", "battle", "corruption", "end"]


def view_at(toml, phases=ROUND, gods=BASE_GODS, content=None):
    """Of the god who is to move in that position."""
    position = {"gods": list(gods), "phases": phases, **tomllib.loads(toml)}
    state = play_out(position, content or builtin())
    # A position stops after its phases, while a game goes on to the next round.
    state._stack.insert(0, BeginRound())
    game = Game(state)
    return view_of(game, game.to_move)


def with_other_secrets(state, god):
    """The same table, with other dice to come and all that `god` cannot see dealt anew."""
    other = state.copy()
    other.chance = Chance.seeded(99)
    for owner in state.rules.gods:
        held = 0 if owner == god else len(state.hands[owner])
        cards = other.chance.shuffled(state.decks[owner] + state.hands[owner][:held])
        other.decks[owner] = cards[held:]
        if held:
            other.hands[owner] = tuple(sorted(cards[:held]))
    unseen = [card for card in state.rules.old_world_pool if card not in state.old_world_seen]
    other.old_world_deck = other.chance.shuffled(unseen)[: len(state.old_world_deck)]
    return other
