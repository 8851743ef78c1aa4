"""Properties of seeded random games. The costly ones share out the tables between them."""

import json
import random
from collections import Counter

import pytest

from citow import Game, IllegalMoveError
from citow.content.ids import REGIONS
from citow.engine.save.events import flattened
from citow.engine.save.write import save
from tests.engine.whole_games import (
    COMPANIES,
    SETTINGS,
    TABLES,
    check_conservation,
    decisions,
    new_game,
)
from tests.games import content_of, events_of, play_recorded, restore, snapshot, view_of


def seeds(first, count):
    """Spread evenly over the companies of gods, and seven settings further on each time."""
    return [first + turn * (len(TABLES) // count + 7) for turn in range(count)]


def start(seed):
    """Two games in three begin fully upgraded and near to ruin: random gods seldom get there."""
    game = new_game(seed)
    if seed % 3 == 0:
        return game
    saved, rules = snapshot(game), view_of(game, None).state.rules
    for god, sheet in saved["gods"].items():
        sheet["upgrades"] = [name for name, card in rules.upgrades.items() if card.god == god]
    for region in saved["regions"].values():
        region["corruption"] = {god: 2 for god in game.gods if god != "horned-rat"}
    return restore(saved, content_of(game))


@pytest.mark.parametrize("company", range(len(COMPANIES)), ids=map("+".join, COMPANIES))
def test_a_game_ends_with_nothing_lost_under_every_combination_of_options(company):
    for seed in range(company * len(SETTINGS), (company + 1) * len(SETTINGS)):
        game = start(seed)
        for _ in decisions(game, seed):
            pass
        check_conservation(game)
        assert (game.to_move, list(game.legal_moves())) == (None, [])
        assert set(game.result.winners) <= set(game.gods)
        assert bool(game.result.winners) == (game.result.reason != "old-world")


def test_there_are_sixteen_companies_of_gods_and_forty_eight_settings():
    assert len(TABLES) == 16 * 48


@pytest.mark.parametrize("seed", seeds(1000, 16))
def test_figures_and_cards_are_conserved_at_every_decision(seed):
    game = start(seed)
    for _ in decisions(game, seed):
        check_conservation(game)


@pytest.mark.parametrize("seed", seeds(2000, 16))
def test_tokens_and_points_change_only_as_the_events_say(seed):
    game, told = new_game(seed), Counter()

    def compare():
        for event in events_of(game):
            _book(told, flattened(event))
        view = game.view(None)
        for name, region in view["regions"].items():
            assert region["tokens"] == {token: told[name, token] for token in region["tokens"]}
            if region["ruination_card"] is None:
                assert region["corruption"] == {god: told[name, god] for god in game.gods}
        for god, sheet in view["gods"].items():
            assert (sheet["vp"], sheet["peasants"]) == (told[god, "vp"], told[god, "peasants"])

    for _ in decisions(game, seed):
        compare()
    compare()


def _book(told, event):
    match event.kind:
        case "place-token" | "corruption":
            told[event.region, event.token or event.god] += event.amount
        case "remove-token" | "remove-corruption":
            told[event.region, event.token or event.god] -= event.amount
        case "move-token":
            told[event.origin, event.token] -= 1
            told[event.region, event.token] += 1
        case "kill-peasant":
            told[event.region, "peasant"] -= 1
            told[event.god, "peasants"] += 1
        case "score":
            told[event.god, "vp"] += event.amount


@pytest.mark.parametrize("seed", seeds(3000, 4))
def test_every_offered_move_has_a_text_of_its_own_and_can_be_played(seed):
    game = start(seed)
    for _ in decisions(game, seed):
        texts = [str(move) for move in game.legal_moves()]
        assert len(set(texts)) == len(texts) > 1
        for text in texts:
            twin = game.copy()
            twin.play(text)
            assert bool(twin.legal_moves()) == (twin.result is None)


@pytest.mark.parametrize("seed", seeds(4000, 8))
def test_an_illegal_move_has_a_reason_and_changes_nothing(seed):
    game, rng = start(seed), random.Random(seed)
    once_legal = ["pass", "done", "kill peasant", "", "summon", "{god}"]
    for move in decisions(game, seed):
        legal = [str(one) for one in game.legal_moves()]
        once_legal.append(rng.choice(legal))
        elsewhere = f"{str(move).rpartition(' ')[0]} {rng.choice(REGIONS)}".strip()
        before = snapshot(game), events_of(game)
        for text in {elsewhere, *rng.sample(once_legal, 3)}.difference(legal):
            with pytest.raises(IllegalMoveError, match=r"\w+ \w+") as refused:
                game.play(text)
            assert refused.value.refusal.god == game.to_move
        assert (snapshot(game), events_of(game)) == before
        assert [str(one) for one in game.legal_moves()] == legal


def _through_stored_json(game):
    return restore(json.loads(json.dumps(snapshot(game))), content_of(game))


@pytest.mark.parametrize("duplicate", [Game.copy, _through_stored_json])
@pytest.mark.parametrize("seed", seeds(5000, 8))
def test_a_game_duplicated_at_every_decision_plays_on_identically(seed, duplicate):
    game, twin = start(seed), start(seed)
    for move in decisions(game, seed):
        assert (twin.to_move, twin.legal_moves()) == (game.to_move, game.legal_moves())
        assert events_of(twin) == events_of(game)
        twin = duplicate(twin)
        play_recorded(twin, str(move))
    assert snapshot(duplicate(twin)) == snapshot(game)


@pytest.mark.parametrize("seed", seeds(6000, 2))
def test_a_game_passed_through_its_public_json_plays_on_identically(seed):
    game, twin = start(seed), start(seed)
    for turn, move in enumerate(decisions(game, seed)):
        if turn % 5 == 0:
            twin = Game.from_json(twin.to_json())
        twin.play(str(move))
    assert twin.to_json() == game.to_json()


@pytest.mark.parametrize("seed", seeds(7000, 8))
def test_playing_on_a_copy_leaves_the_original_alone(seed):
    game = start(seed)
    for move in decisions(game, seed):
        before = snapshot(game)
        game.copy().play(move)
        assert snapshot(game) == before


@pytest.mark.parametrize("seed", seeds(8000, 8))
def test_changing_what_a_god_may_not_know_leaves_its_view_unchanged(seed):
    game, rng = start(seed), random.Random(seed)
    for _ in decisions(game, seed):
        god = rng.choice([*game.gods, None])
        other = _with_other_secrets(game, god, rng)
        assert snapshot(other) != snapshot(game)
        assert other.view(god) == game.view(god)
        seen, seen_there = view_of(game, god), view_of(other, god)
        assert (seen.moves, seen.prompt) == (seen_there.moves, seen_there.prompt)
        assert save(seen.state) == save(seen_there.state)
        assert save(seen.sample(seed)) == save(seen_there.sample(seed))


def _with_other_secrets(game, god, rng):
    """Other hands, other deck orders, other Old World cards to come and other dice."""
    saved = snapshot(game)
    saved["chance"].update(key="another", used=rng.randrange(1000))
    for owner, sheet in saved["gods"].items():
        hidden = sheet["deck"] if owner == god else sheet["hand"] + sheet["deck"]
        hidden = rng.sample(hidden, len(hidden))
        held = len(hidden) - len(sheet["deck"])
        sheet["deck"] = hidden[held:]
        if owner != god:
            sheet["hand"] = sorted(hidden[:held])
    pool = Counter(view_of(game, god).state.rules.old_world_pool) - Counter(saved["old_world_seen"])
    saved["old_world_deck"] = rng.sample(list(pool.elements()), len(saved["old_world_deck"]))
    return restore(saved, content_of(game))


@pytest.mark.parametrize("seed", seeds(9000, 8))
def test_a_game_goes_the_same_way_whether_or_not_its_events_are_kept(seed):
    game, twin = start(seed), start(seed)
    for move in decisions(game, seed):
        assert twin.legal_moves() == game.legal_moves()
        twin.play(move)
    assert snapshot(twin) == snapshot(game)
    assert events_of(game) and not events_of(twin)


def test_figures_saved_in_any_order_give_the_same_moves():
    game = start(1)
    for _ in decisions(game, 1):
        saved = snapshot(game)
        for region in saved["regions"].values():
            figures = region.get("figures", [])
            figures[:] = figures[::2] + figures[1::2]
        assert restore(saved, content_of(game)).legal_moves() == game.legal_moves()
