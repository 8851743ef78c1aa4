"""A club and its members, through the HTTP API."""

from datetime import date, timedelta

from citow.content.ids import GODS
from citow.server.model import Reader
from tests.servers import bearer

NAMES = ("Anna", "Béla", "Csaba", "Dóra")


def day(offset):
    return str(date.today() + timedelta(days=offset))


class Meeting:
    def __init__(self, client, tables, names=NAMES):
        """The first is its organiser. "Otto" is a player outside it."""
        self.client, self.tables = client, tables
        self.keys = {name: tables.players.add(name)[1] for name in (*names, "Otto")}
        founded = self.at("POST", "/api/clubs", names[0], {"name": "Káosz Kör"}, 201).json()
        self.id, self.invitation = founded["id"], founded["invitation"]
        for name in names[1:]:
            self.ask("POST", "/members", name, {"invitation": self.invitation})
        self.members = {one["name"]: one["id"] for one in self.view(names[0])["members"]}

    def at(self, method, path, who, json=None, expect=None):
        """`expect` is a status or a refusal's code. By default it must succeed."""
        answer = self.client.request(method, path, json=json, headers=bearer(self.keys.get(who)))
        if isinstance(expect, str):
            assert answer.is_error and answer.json()["code"] == expect, answer.text
        else:
            assert answer.status_code == expect if expect else answer.is_success, answer.text
        return answer

    def ask(self, method, path, who="Anna", json=None, expect=None):
        return self.at(method, f"/api/clubs/{self.id}{path}", who, json, expect)

    def view(self, who="Anna"):
        return self.ask("GET", "", who).json()

    def part(self, tab, who="Anna"):
        return self.at("GET", f"/parts/clubs/{self.id}/{tab}", who).text

    def season(self, first=0, last=30, expect=None, **more):
        body = {"name": "Tél", "first_day": day(first), "last_day": day(last), **more}
        return self.ask("POST", "/seasons", json=body, expect=expect).json().get("id")

    def standings(self, season, who="Anna"):
        rows = self.ask("GET", f"/seasons/{season}", who).json()["players"]
        return [(row["name"], row["points"]) for row in rows]

    def game(self, *names, counts=False, **more):
        """Three chairs. The members take Khorne, Nurgle and Tzeentch in that order."""
        first, *others = names or list(self.members)[:3]
        table = self.ask("POST", "/tables", first, {"chairs": 3, "god": "khorne", **more})
        path, game = f"/tables/{table.json()['id']}", None
        if counts:
            self.ask("PATCH", path, next(iter(self.members)), {"counts": True})
        for name, god in zip(others, GODS[1:], strict=False):
            game = self.ask("PUT", f"{path}/chair", name, {"god": god}).json()["game"]
        return game or self.ask("POST", f"{path}/game", first).json()["game"]

    def table(self, game):
        return self.tables.reader(game).table

    def play(self, game):
        table = self.table(game)
        moves = [str(move) for move in self.tables.view(Reader(table, table.god_to_move)).moves]
        return self.tables.play_for(table, "pass" if "pass" in moves else moves[0])

    def finish(self, game, **vp):
        """Gives the gods these points, and plays to the end. By default Khorne wins."""

        def score(state):
            for god, points in (vp or {"khorne": 60, "nurgle": 30}).items():
                state.vp[GODS.index(god)] = points

        self.tables.enact(self.table(game), score, "correct")
        while not self.table(game).result:
            self.play(game)
        return game
