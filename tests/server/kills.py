"""Games with clocks and queued turns, played on a server that is killed again and again."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import pairwise

import httpx

from tests.games import events_of, play_recorded, restore, snapshot
from tests.servers import HUMANS, SOLO, Match, eventually

CLOCK = {"seconds_a_move": 1}


def assert_whole(server, match):
    """Each stored state is what its move makes of the one before, and the table is at the last."""
    store = server.tables.store
    table = store.table(match.id)
    entries = store.entries(table, 1, table.version)
    assert [entry.version for entry in entries] == list(range(1, table.version + 1))
    game = restore(store.state(table.id, 1), store.content(table.content_digest))
    for entry in entries[1:]:
        play_recorded(game, entry.move)
        assert events_of(game) == entry.events
    assert snapshot(game) == store.state(table.id, table.version)
    return entries


class PlayUnderKills:
    def __init__(self, server):
        self.server = server
        self.matches, self.acknowledged = [], []
        self.sent, self.queued = Counter(), Counter()
        self.idle = Match(server.client, clock=CLOCK)
        self.slow = Match(server.client, clock={"seconds_a_move": 3000})
        self.first_deadline = self.slow.view()["deadline"]

    @contextmanager
    def until_killed(self):
        with ThreadPoolExecutor() as players:
            playing = [players.submit(self._play, seats) for seats in (HUMANS, SOLO)]
            try:
                yield
            finally:
                self.server.kill()
            for player in playing:
                player.result()

    def await_another_move(self, seats):
        def moves():
            games = {match.id for kind, match in self.matches if kind is seats}
            return sum(game in games for game, _, _ in self.acknowledged)

        before = moves()
        eventually(lambda: moves() > before + (seats is SOLO))

    def check(self):
        """With the server running again. Returns how much of everything was checked."""
        eventually(lambda: self.idle.view()["version"] > 1)
        assert self.slow.view()["deadline"] > self.first_deadline
        stored, played, time_outs = set(), Counter(), 0
        for seats, match in [*self.matches, (HUMANS, self.idle)]:
            while seats is SOLO and not (view := match.turn())["result"]:
                self._move(match, view)
            for before, entry in pairwise(assert_whole(self.server, match)):
                stored.add((match.id, entry.version, entry.move))
                if entry.timed_out:
                    assert entry.at >= before.deadline
                    time_outs += 1
                elif not entry.bot and not self.sent[match.id, entry.version, entry.move]:
                    played[match.id, entry.god, entry.move] += 1
        assert stored >= set(self.acknowledged)
        assert played <= self.queued
        return {
            "acknowledged moves": len(self.acknowledged),
            "queued turns played": played.total(),
            "time-outs": time_outs,
        }

    def _play(self, seats):
        with suppress(httpx.TransportError):
            while True:
                mine = [match for kind, match in self.matches if kind is seats]
                if not mine or (view := mine[-1].turn())["result"]:
                    self.matches.append((seats, Match(self.server.client, seats, clock=CLOCK)))
                    continue
                self._move(mine[-1], view)
                if seats is HUMANS and random.random() < 0.3:
                    self._queue(mine[-1], view)

    def _move(self, match, view):
        move = match.id, view["version"] + 1, random.choice(view["moves"])
        self.sent[move] += 1
        answer = match.move(view, move[2])
        if answer.status_code != 409:  # or else its time ran out
            assert answer.raise_for_status().json()["version"] == move[1]
            self.acknowledged.append(move)

    def _queue(self, match, view):
        god = view["god"]
        if moves := match.get("/orders", god)["moves"]:
            move = random.choice(moves)
            self.queued[match.id, god, move] += 1
            answer = match.post("/orders/turns", god, version=view["version"], move=move)
            assert answer.status_code in (200, 409, 422)
