"""Random games at every possible table, and what must hold throughout them."""

import random
from collections import Counter
from itertools import combinations, product

from citow import Game
from citow.content.ids import GODS, KINDS
from tests.games import content_of, play_recorded, snapshot

OPTIONS = {
    "cards": ("base", "morrslieb"),
    "old_world": ("standard", "mixed", "realm-of-chaos"),
    "ruiners": ("phase", "round"),
    "exploding_sixes": (True, False),
    "starting_warpstones": (3, 2),
}
COMPANIES = [gods for size in (3, 4, 5) for gods in combinations(GODS, size)]
SETTINGS = [dict(zip(OPTIONS, values, strict=True)) for values in product(*OPTIONS.values())]
TABLES = list(product(COMPANIES, SETTINGS))

# Several times the length of the longest game seen.
ENDLESS = 3000


class DeadEndError(AssertionError):
    pass


class EndlessGameError(AssertionError):
    pass


def new_game(seed):
    """Any `len(TABLES)` seeds in a row meet every combination of gods and options."""
    gods, options = TABLES[seed % len(TABLES)]
    return Game.new(gods, seed=seed, **options)


def decisions(game, seed):
    """Play to the end, yielding each move just before it is made."""
    rng = random.Random(seed)
    for _ in range(ENDLESS):
        if game.result is not None:
            return
        if not game.legal_moves():
            raise DeadEndError(f"seed {seed}: no move and no result")
        move = _pick(rng, game.legal_moves())
        yield move
        play_recorded(game, move)
    raise EndlessGameError(f"seed {seed}: still going after {ENDLESS} decisions")


def _pick(rng, moves):
    """Half of the picks go to the most northerly of a few moves.

    Evenly random gods spread so thin that they seldom fight, ruin or turn a dial far.
    """
    if rng.random() < 0.5:
        return rng.choice(moves)
    return min(rng.choices(moves, k=6), key=lambda move: (move.region < 0, abs(move.region - 2)))


def check_conservation(game):
    saved, content = snapshot(game), content_of(game)
    _check_figures(saved, content)
    _check_chaos_cards(saved, content)
    _check_tokens(saved, content)
    _check_old_world_cards(saved, content)


def _check_figures(saved, content):
    figures = [one for here in saved["regions"].values() for one in here.get("figures", ())]
    figures += [captive["figure"] for captive in saved["captives"]]
    found = Counter((one["owner"], one["kind"]) for one in figures)
    for god, sheet in saved["gods"].items():
        for kind, in_reserve in zip(KINDS, sheet["reserve"], strict=True):
            assert in_reserve >= 0, (god, kind)
            owned = content.gods[god].follower(kind).count
            assert found.pop((god, kind), 0) + in_reserve == owned, (god, kind)
    assert not found
    for captive in saved["captives"]:
        if captive["region"] is None:
            assert captive["card"] in saved["track"], captive
        else:
            spaces = saved["regions"][captive["region"]]["spaces"]
            assert spaces[captive["space"]] == captive["card"], captive


def _check_chaos_cards(saved, content):
    found = Counter(card for here in saved["regions"].values() for card in here.get("spaces", ()))
    del found[""]
    found.update(
        step["fields"]["card"] for step in saved["stack"] if step["step"] == "choose-space"
    )
    for god, sheet in saved["gods"].items():
        held = sheet["hand"] + sheet["deck"] + sheet["discards"] + sheet["stored"]
        assert all(content.cards[card].god == god for card in held), god
        assert len(set(sheet["upgrades"])) == len(sheet["upgrades"]), god
        found.update(held)
    assert found == {
        name: card.copies
        for name, card in content.cards.items()
        if card.god in saved["gods"] and card.set in (saved["options"]["cards"], "horned-rat")
    }


def _check_tokens(saved, content):
    """The supply is whatever is not in play, so tokens in play must never exceed it."""
    supply = dict(content.board.supply)
    if "horned-rat" in saved["gods"]:
        supply["skaven"] = content.board.skaven_with_the_rat
    found = Counter(peasant=sum(sheet["peasants"] for sheet in saved["gods"].values()))
    for name, here in saved["regions"].items():
        tokens, corruption = here.get("tokens", {}), here.get("corruption", {})
        assert all(count > 0 for count in (*tokens.values(), *corruption.values())), name
        assert set(corruption) <= {god for god in saved["gods"] if content.gods[god].corrupts}, name
        found.update(tokens)
    assert all(count <= supply[token] for token, count in found.items()), found


def _check_old_world_cards(saved, content):
    dealt = Counter(saved["old_world_deck"] + saved["old_world_seen"])
    assert dealt.total() == (8 if len(saved["gods"]) == 3 else 7)
    assert all(count <= content.old_world[card].copies for card, count in dealt.items())
    assert Counter(filter(None, saved["track"])) <= Counter(saved["old_world_seen"])
