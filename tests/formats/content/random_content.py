"""Valid but wild content: any effect on any card that it fits, with any numbers."""

import random

from citow import Game
from citow.content import builtin
from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine.effects import EFFECTS
from citow.formats.content import check_content, overlaid
from citow.formats.content.checks import cards_of, holder_at
from citow.text import Speaker
from tests.engine.whole_games import TABLES, decisions
from tests.games import events_of


def _some_effects(rng, holder):
    """The fewer there are in one game, the more often they meet."""
    fitting = [kind for kind in EFFECTS.values() if holder in kind.fits]
    return rng.choices(fitting, k=rng.choice((3, 6, 12, 50)))


def random_effect(rng, kinds):
    kind = rng.choice(kinds)
    keys = [*kind.takes, *[key for key in kind.may_take if rng.random() < 0.5]]
    effect = {"name": kind.name} | {key: _value(rng, key) for key in keys}
    if effect.get("where") == "vacant" and kind.name != "place-tokens":
        del effect["where"]
    return effect


def _value(rng, key):
    one_of = {
        "god": GODS,
        "figure": KINDS,
        "where": ("anywhere", "adjacent", "populous", "warpstone", "vacant"),
        **dict.fromkeys(("token", "near", "into"), TOKENS),
        **dict.fromkeys(("optional", "needs_figure", "spare_own"), (True, False)),
        **dict.fromkeys(("bonus", "attack", "domination"), (0, 1, 3)),
    }
    some_of = {"figures": KINDS, "tokens": TOKENS, "regions": REGIONS, "or_regions": REGIONS}
    if key in some_of:
        return rng.choices(some_of[key], k=rng.randint(1, 3))
    return rng.choice(one_of.get(key, (1, 1, 1, 2, 2, 3, 20)))


def _dial(rng):
    """Upgrades come early, so that they are in play for most of the game."""
    rewards = [{"reward": "upgrade", "amount": rng.randint(2, 6)}]
    for reward in rng.choices(("vp", "draw", "remove-tokens", "remove-corruption"), k=4):
        rewards.append({"reward": reward, "amount": rng.randint(1, 4)})
    rewards.append({"reward": "place-tokens", "token": rng.choice(TOKENS), "amount": 3})
    return [*[{"threat": rng.randint(0, 9)} | one for one in ({}, *rewards)], {"reward": "victory"}]


def random_content(seed):
    rng = random.Random(seed)
    kinds = {one: _some_effects(rng, one) for one in ("card", "upgrade", "old-world", "god")}
    changes = {"board": {"supply": {rng.choice(TOKENS): rng.choice((0, 1, 30))}}, "gods": {}}
    for god in GODS:
        changes["gods"][god] = {
            "power": rng.randint(4, 12),
            "corrupts": rng.random() < 0.9,
            "counter": random_effect(rng, kinds["god"]),
            "dial": _dial(rng),
            rng.choice(KINDS): {"count": rng.randint(1, 8), "cost": 1, "attack": rng.randint(0, 3)},
        }
    for place, _ in cards_of(builtin()):
        card = changes
        for key in place:
            card = card.setdefault(key, {})
        fitting = kinds[holder_at(place)]
        card["effect"] = [random_effect(rng, fitting) for _ in range(rng.randint(0, 4))]
        if place[0] == "cards":
            card["cost"] = rng.choice((0, 0, 1))
        if place[0] == "old_world":
            card |= {"comet": rng.random() < 0.3, "discard": rng.random() < 0.2}
    content = overlaid(builtin(), changes)
    check_content(content)
    return content


def play_through(content, seed):
    """A whole game, with everything worded and now and then saved and opened."""
    gods, options = random.Random(seed).choice(TABLES)
    game = Game.new(gods, seed=seed, content=content, **options)
    speaker = Speaker(("en", "hu")[seed % 2], game._state.rules)
    for card in game._state.rules.cards:
        speaker.card_text(card)
        speaker.rulings(card)
    for turn, move in enumerate(decisions(game, seed)):
        speaker.move(move)
        for event in events_of(game):
            speaker.event(event)
        if turn % 50 == 0:
            assert Game.from_json(game.to_json()).view(game.to_move) == game.view(game.to_move)
    return game
