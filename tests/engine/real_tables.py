"""Games at a real table: mirrors of seeded games, and games with random corrections."""

import random
from collections import Counter

from citow import Game, PositionError
from citow.content.ids import KINDS, LANGUAGES, REGIONS, TOKENS, spelling
from citow.engine import events, run
from citow.engine.save import load_untrusted, save
from citow.engine.save.events import event_data, event_from
from citow.engine.view import View
from citow.formats.content import changed_content
from citow.formats.positions.corrections import public_tables
from citow.game import state_of
from citow.text import Speaker
from tests.engine.whole_games import ENDLESS, TABLES, decisions, new_game
from tests.games import events_of, play_recorded, snapshot, view_of
from tests.text.speakers import assert_reads_well

# No built-in card rolls a die of its own.
GAMBLE = {"when": "played", "do": "roll", "at_least": 4, "then": {"do": "gain-vp", "amount": 1}}
WITH_A_DIE = changed_content({"cards": {"teleport": {"effect": [GAMBLE]}}})


def seeded_game(seed):
    """Neighbouring seeds meet different gods, cards and Old World decks."""
    return new_game(seed * 53)


def table_game(seed, dealt=()):
    gods, options = TABLES[seed * 53 % len(TABLES)]
    return Game.at_table(gods, seed, dealt=[gods[at] for at in dealt], **options)


def public(game):
    """The spectator's view, but for the moves, and the saved parts that a view leaves out."""
    saved = snapshot(game)
    hidden_work = {key: saved[key] for key in ("this_round", "this_phase", "battle", "stack")}
    return game.view(None) | hidden_work | {"moves": None}


def mirror(seed):
    """Feed a seeded game's chance and moves to a table, and give the number of moves compared."""
    real, table = seeded_game(seed), table_game(seed)
    for region, tokens in zip(REGIONS, _starting_tokens(real), strict=True):
        for token in tokens:
            play_recorded(table, f"choose {token} {region}")
    _catch_up(table, real, [one for one in events_of(real) if one.source], ())
    compared = 0
    for move in decisions(real, seed):
        if compared:
            _catch_up(table, real, events_of(real), events_of(table))
        assert {*real.legal_moves()} <= {*table.legal_moves()}, seed
        play_recorded(table, move.text)
        compared += 1
    _catch_up(table, real, events_of(real), events_of(table))
    assert table.result == real.result is not None
    return compared


def _starting_tokens(game):
    placed = [one for one in events_of(game) if one.kind == "place-token" and not one.source]
    return [[one.token for one in placed if one.region == region] for region in REGIONS]


def _told(happened):
    """What a table might have to enter of these events."""
    for event in happened:
        if isinstance(event, events.Rolled):
            yield from (f"roll {face}" for face in event.faces)
        elif isinstance(event, events.OldWorldRevealed):
            yield f"reveal {event.source}"
        elif isinstance(event, events.Discarded):
            yield f"discard {event.card}"
        elif isinstance(event, events.Passed):
            yield "pass"


def _catch_up(table, real, happened, mirrored):
    """A real hand may leave its god one move, where the table cannot know that and asks."""
    due, seen = list(_told(happened)), list(mirrored)
    while rest := due[len(list(_told(seen))) + len(_faces_so_far(table)) :]:
        play_recorded(table, rest[0])
        seen += events_of(table)
    assert public(table) == public(real)
    if mirrored:
        assert seen == [one for one in happened if one.visible_to(None)]


def _faces_so_far(table):
    prompt = view_of(table, None).prompt
    return prompt.values if prompt and prompt.kind == "tell-dice" else ()


def random_correction(rng, game):
    """Mostly about the place and the god in question, where it can upset pending work."""
    state, prompt = state_of(game), view_of(game, None).prompt
    rules, data = state.rules, {}
    for _ in range(rng.randint(1, 3)):
        god = (prompt and rng.random() < 0.6 and prompt.god) or rng.choice(game.gods)
        region = (prompt and rng.random() < 0.7 and prompt.region) or rng.choice(REGIONS)
        own = [card for card in rules.chaos if rules.chaos[card].god == god]
        upgrades = [spelling(card) for card, one in rules.upgrades.items() if one.god == god]
        cleared = {one: dict.fromkeys(KINDS, 0) for one in game.gods} | dict.fromkeys(TOKENS, 0)
        piece = {"god": god, "figure": rng.choice(KINDS)}
        few = rng.randrange(3)
        data |= rng.choice(
            [
                {god: {rng.choice(["power", "counters", "peasants", "hand_size"]): few * few}},
                {god: {"vp": rng.randrange(52), "dial": rng.randrange(10)}},
                {god: {"upgrades": rng.sample(upgrades, few)}},
                {god: {rng.choice(["discards", "stored", "hand", "deck"]): rng.sample(own, few)}},
                {region: {god: {rng.choice(KINDS): few}}},
                {region: {god: {"corruption": rng.randrange(14), "dominated": few == 1}}},
                {region: {rng.choice(TOKENS): few}},
                {region: cleared},
                {region: {"cards": rng.sample(list(rules.chaos), few)}},
                {region: {"ruined": few > 0, "unscored_card": rng.choice([0, 0, 1, 3, 5])}},
                {region: {"special": [piece | {"shielded": True}][:few]}},
                {region: {"captives": [piece | {"card": 1}][:few]}},
                {"old_world_track": rng.sample(list(rules.old_world), few)},
                {"rounds_left": rng.randrange(5)},
            ]
        )
    return data


def random_entry(rng, game):
    """A listed move, or now and then a short cut."""
    move = rng.choice(game.legal_moves()).text
    cuts = [f"{move} by hand", "skip", "skip summoning", f"hits {rng.randrange(4)} with 0 fours"]
    cut = rng.choice(cuts)
    return cut if rng.random() < 0.1 and run.find_move(state_of(game), cut) else move


def fuzz(seed):
    """Play to an end with corrections. Counts them by the kind of decision and by their fate."""
    rng, counts = random.Random(seed), Counter()
    game = table_game(seed, dealt=range(seed % 3))
    for _ in range(ENDLESS):
        if game.result is not None:
            return counts
        kind = view_of(game, None).prompt.kind
        if rng.random() < (0.08 if kind in ("turn", "tell-dice", "tell-tokens") else 0.5):
            counts[kind, _try_correction(game, random_correction(rng, game))] += 1
        else:
            play_recorded(game, random_entry(rng, game))
        _check_words(game)
    raise AssertionError(f"seed {seed}: still going after {ENDLESS} decisions")


def _try_correction(game, data):
    before = snapshot(game)
    try:
        game.correct(data)
    except PositionError as error:
        assert str(error) and "No game could" not in str(error), data
        assert snapshot(game) == before
        return "refused"
    state = state_of(game)
    assert all(amount >= 0 for here in state.tokens + state.reserve for amount in here)
    reloaded = load_untrusted(snapshot(game), state.rules.content)
    assert (save(reloaded), reloaded.moves) == (snapshot(game), state.moves)
    assert public_tables(View.of(state, None).state) == public_tables(state)
    return "made"


def _check_words(game):
    rules, prompt = state_of(game).rules, view_of(game, None).prompt
    new = [one for one in events_of(game) if one.kind in ("correction", "skip", "hits", "by-hand")]
    for event in new:
        assert event_from(event_data(event), rules) == event
    for speaker in (Speaker(language, rules) for language in LANGUAGES):
        for event in new:
            assert_reads_well(speaker.event(event))
        if game.to_move == "table":
            assert_reads_well(speaker.prompt(prompt))
            assert all(speaker.move(move, prompt) for move in game.legal_moves()[-2:])
