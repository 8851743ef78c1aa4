import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.browser.firefox import FIREFOX, firefox_tab
from tests.browser.games import first_turn, humans, moves_made
from tests.browser.visitor import ASKED
from tests.servers import bearer

ENTER = "\ue007"
REGIONS = ("empire", "kislev", "bretonnia")
# For a moment, clicks miss what has just appeared.
READY = f"body:not(:has([data-fresh])) {ASKED}"


@pytest.mark.skipif(not FIREFOX, reason="install Firefox")
def test_a_game_is_played_and_resumed_in_firefox(server, tmp_path):
    table = humans(server.tables, first_turn())

    def reply(god):
        move = {
            "version": server.tables.reader(table.id).table.version,
            "move": "summon cultist tilea",
        }
        path, headers = f"/api/games/{table.id}/moves", bearer(table.tokens[god])
        server.client.post(path, json=move, headers=headers).raise_for_status()

    async def play():
        async with firefox_tab(tmp_path) as tab:
            await tab.open(server.url)
            await tab.evaluate("localStorage['citow.preference.pace'] = 0")
            await tab.open(f"{server.url}/games/{table.id}#seat={table.tokens['khorne']}")
            for region in REGIONS:
                await tab.find(READY)
                version = (await tab.find("#table"))["value"]["attributes"]["data-version"]
                await tab.click("[data-reserve=cultist].legal")
                await tab.click(f"[data-region={region}].legal .b-name")
                await tab.find(f'#table:not([data-version="{version}"])')
                reply("nurgle")
                reply("tzeentch")
                await tab.find(f'#table[data-version="{int(version) + 3}"]')

            await tab.find(READY)
            await tab.open(f"{server.url}/games/{table.id}")
            await tab.find("#tray .face.god-khorne")
            await tab.click("[data-tab=chat]")
            await tab.click("#chat-form input")
            await tab.type(f"Hello{ENTER}")
            await tab.find("#chat-lines li")
            return tab.errors

    # Playwright's event loop may be running in this thread.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, play()).result() == []
    assert moves_made(server.tables, table, "khorne") == [f"summon cultist {to}" for to in REGIONS]
    assert [line.text for line in server.tables.chat(server.tables.reader(table.id))] == ["Hello"]
