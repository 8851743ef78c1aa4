"""Valid but wild content: any effect on any card that it fits, with any parts and numbers."""

import random

from citow import Game
from citow.content import builtin
from citow.content.grammar import MOST_SENTENCES, on
from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.content.sentences import Sentence
from citow.engine import run
from citow.engine.view import View
from citow.formats.content import changed_content
from citow.formats.content.checks import cards_of
from citow.formats.content.effects import holder_at, names_for, parameters_of
from citow.text import Speaker
from tests.engine.whole_games import TABLES, check_conservation, decisions
from tests.games import events_of
from tests.text.speakers import assert_reads_well
from tools.random_cards import random_sentence

WILD = (0, 1, 1, 2, 2, 3, 20)


def random_named(rng, holder):
    name = rng.choice(names_for(holder))
    takes, may_take = parameters_of(name, holder)
    keys = [*takes, *[key for key in may_take if rng.random() < 0.5]]
    effect = {"name": name} | {key: _value(rng, key) for key in keys}
    if effect.get("where") == "vacant" and name != "place-tokens":
        del effect["where"]
    return effect


def _some_effects(rng, holder):
    """The fewer there are in one game, the more often they meet."""
    return [
        random_named(rng, holder) if rng.random() < 0.25 else random_sentence(rng, on(holder), WILD)
        for _ in range(rng.choice((3, 6, 12, 50)))
    ]


def _card_effects(rng, among):
    effects = rng.choices(among, k=rng.randint(0, 4))
    while True:
        sentences = [s for e in effects if "do" in e for s in Sentence.model_validate(e).walk()]
        if len(sentences) <= MOST_SENTENCES and sum(bool(one.once) for one in sentences) < 2:
            return effects
        effects.pop()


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
    kinds = {one: _some_effects(rng, one) for one in ("card", "upgrade", "old-world")}
    changes = {"board": {"supply": {rng.choice(TOKENS): rng.choice((0, 1, 30))}}, "gods": {}}
    for god in GODS:
        changes["gods"][god] = {
            "power": rng.randint(4, 12),
            "corrupts": rng.random() < 0.9,
            "counter": random_named(rng, "god"),
            "second_counter": random_named(rng, "god"),
            "dial": _dial(rng),
            rng.choice(KINDS): {"count": rng.randint(1, 8), "cost": 1, "attack": rng.randint(0, 3)},
        }
    for place, _ in cards_of(builtin()):
        card = changes
        for key in place:
            card = card.setdefault(key, {})
        card["effect"] = _card_effects(rng, kinds[holder_at(place)])
        if place[0] == "cards":
            card["cost"] = rng.choice((0, 0, 1))
        if place[0] == "old_world":
            card |= {"comet": rng.random() < 0.3, "discard": rng.random() < 0.2}
    return changed_content(changes)


def play_through(content, seed, worded=True):
    """A whole game that shows no secret. If `worded`, it is also told, and saved and opened."""
    gods, options = random.Random(seed).choice(TABLES)
    game = Game.new(gods, seed=seed, content=content, **options)
    speaker = Speaker(("en", "hu")[seed % 2], game._state.rules)
    for card in speaker.rules.cards if worded else ():
        assert_reads_well(speaker.card_text(card))
        speaker.rulings(card)
    for turn, move in enumerate(decisions(game, seed)):
        prompt = run.question(game._state).prompt(game._state)
        if prompt.source and turn % 10 == 0:
            check_no_hand_shows(game, move, turn)
        if not worded:
            continue
        events = map(speaker.event, events_of(game))
        for words in (speaker.prompt(prompt), speaker.move(move, prompt), *events):
            assert_reads_well(words)
        if turn % 100 == 0 or (prompt.source and turn % 40 == 0):
            assert Game.from_json(game.to_json()).view(game.to_move) == game.view(game.to_move)
    check_conservation(game)
    return game


def check_no_hand_shows(game, move, seed):
    """With the others' hands dealt anew, the mover sees the same, and its move tells the same."""
    god = game.to_move
    twin = Game(View.of(game._state, god).sample(seed))
    assert twin.view(god) == game.view(god)
    assert run.moves(twin._state) == list(game.legal_moves())
    told = []
    for state in (game._state.copy(), twin._state):
        state.events = []
        run.answer(state, move)
        told.append([event for event in state.events if event.kind != "drew"])
    assert told[0] == told[1]
