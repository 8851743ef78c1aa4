"""A page that is sent only differences stays the same as one that is drawn afresh."""

import random

import pytest

from citow import Game
from citow.content.ids import GODS, LANGUAGES
from citow.engine.moves import PASS
from citow.server.model import Reader
from tests.browser.games import first_turn, humans
from tests.servers import bearer


class Page:
    """Does with each update what the table's scripts do."""

    def __init__(self, client, table, god=None):
        self.client, self.table, self.god = client, table, god
        self.language, self.version, self.digests = "en", 0, ""
        self.parts, self.log = {}, []

    def fetch(self, **query):
        headers = bearer(self.table.tokens.get(self.god)) | {"Accept-Language": self.language}
        path = f"/parts/games/{self.table.id}/update"
        return self.client.get(path, params=query, headers=headers).raise_for_status().json()

    def step(self, animate=True):
        update = self.fetch(after=self.version, digests=self.digests, animate=animate)
        for frame in update["frames"]:
            self.parts |= frame["parts"]
            self.log += frame["log"].split()
        self.parts |= update["parts"]
        self.log = ([] if update["is_whole_log"] else self.log) + update["log"].split()
        self.version, self.digests = update["version"], update["digests"]
        return update

    def catch_up(self, animate=True):
        while self.step(animate)["latest"] > self.version:
            pass


@pytest.mark.parametrize(("gods", "cards"), [(GODS[:3], "base"), (GODS, "morrslieb")])
def test_differences_add_up_to_a_fresh_page_through_a_whole_game(client, tables, gods, cards):
    table = humans(tables, Game.new(gods, seed=3, cards=cards, old_world="mixed"))
    chance, undos = random.Random(3), 0
    # One seat follows every move, and the others fall behind now and then.
    pages = {Page(client, table, "khorne"): 1, Page(client, table, "nurgle"): 0.15}
    pages[Page(client, table)] = 0.15
    while not (now := tables.reader(table.id).table).result:
        moves = tables.view(Reader(now, now.to_move)).moves
        # Passing now and then keeps the game short.
        move = PASS if PASS in moves and chance.random() < 0.3 else chance.choice(moves)
        mover = Reader(tables.play_for(now, move.text), now.to_move)
        if chance.random() < 0.1 and tables.undo_offer(mover):
            next(iter(pages)).catch_up()
            tables.undo(mover, mover.table.version)
            undos += 1
        for page, attention in pages.items():
            if chance.random() < attention:
                page.catch_up(animate=chance.random() < 0.8)
                assert page.parts == page.fetch(after=page.version)["parts"]
                # A whole log is long, and that of a finished game tells the secrets too.
                if chance.random() < 0.1 and not mover.table.result:
                    assert page.log == page.fetch()["log"].split()
    assert undos


def test_another_seat_or_language_on_the_same_page_leaves_nothing_of_the_last(client, tables):
    page = Page(client, humans(tables, first_turn()))
    for page.language in LANGUAGES:
        for page.god in ("khorne", None, "nurgle"):
            page.step()
            assert page.parts == page.fetch()["parts"]


def test_a_summon_sends_one_region_and_asking_again_sends_nothing(client, tables):
    table = humans(tables, first_turn())
    page = Page(client, table, "tzeentch")
    page.step()
    tables.play_for(tables.reader(table.id).table, "summon cultist kislev")
    update = page.step()
    sent = [name for step in (*update["frames"], update) for name in step["parts"]]
    assert [name for name in sent if name.startswith("region-")] == ["region-kislev"]
    assert not {"tray", "world", "progress", "standing-tzeentch"} & set(sent)
    assert page.step()["parts"] == {}


@pytest.mark.parametrize("digests", ["x", "é" * 8, "A" * 1000])
def test_digests_that_fit_nothing_get_the_whole_page(client, tables, digests):
    page = Page(client, humans(tables, first_turn()))
    assert page.fetch(digests=digests) == page.fetch()
