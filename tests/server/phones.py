"""A game at a real table, entered through the companion's routes, with no bots at work."""

import json
import random
import re

from citow.bots import make_bot
from citow.engine import run
from citow.engine.save import load
from citow.engine.view import View
from tests.servers import HUMANS, bearer


class Phone:
    def __init__(self, client, tables, seats=HUMANS, position=None, hands=None):
        body = {"seats": seats}
        if position:
            body["take_up"] = {"position": json.dumps(position), "round": 3, "hands": hands or {}}
        answer = client.post("/parts/companion", json=body)
        assert answer.status_code == 201, answer.text
        self.client, self.tables, self.new = client, tables, answer.json()
        self.id, self.key = self.new["id"], self.new["host"]
        self.parts = f"/parts/companion/{self.id}"

    @property
    def table(self):
        return self.tables.store.table(self.id)

    @property
    def state(self):
        return load(self.tables.store.state(self.id, self.table.version), self.tables.content)

    def post(self, what, **body):
        body = {"version": self.table.version} | body
        return self.client.post(f"{self.parts}/{what}", json=body, headers=bearer(self.key))

    def enter(self, *moves):
        for move in moves:
            answer = self.post("moves", move=move)
            assert answer.status_code == 204, answer.text

    def correct(self, **changes):
        assert self.post("corrections", changes=changes).status_code == 204

    def bot_plays(self, move):
        self.tables.play_for(self.table, move)

    def screen(self):
        return self.client.get(self.parts).json()["html"]

    def step(self):
        return re.search(r'class="step step-(\w+)', self.screen())[1]

    def playing(self, seed=0):
        """Yields the table before each entry. People pass often, which keeps it short."""
        rng, bot = random.Random(seed), make_bot("easy", seed)
        while not (table := self.table).result:
            yield table
            state = self.state
            if table.bot_to_move:
                self.bot_plays(bot.choose(View.of(state, table.to_move)).text)
            elif self.post("done").status_code == 409:
                passes = run.find_move(state, "pass") and rng.random() < 0.7
                self.enter("pass" if passes else rng.choice(state.moves).text)
