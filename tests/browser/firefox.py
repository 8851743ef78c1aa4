"""The system's own Firefox, by WebDriver BiDi. Playwright drives only a Firefox built for it."""

import asyncio
import json
import shutil
import subprocess
from contextlib import asynccontextmanager

import aiohttp

from tests.servers import PATIENCE, eventually

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# Remote control turns off updates and telemetry. With these, no host name is even looked up.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.context = None
        self.errors = []

    async def send(self, method, **params):
        await self.socket.send_json({"id": 0, "method": method, "params": params})
        while (message := await self.socket.receive_json(timeout=PATIENCE))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def open(self, url):
        await self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    async def evaluate(self, expression):
        target = {"context": self.context}
        done = await self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert done["type"] == "success", done
        return done["result"]

    async def find(self, selector):
        """Waits for an element."""
        locator = {"type": "css", "value": selector}
        async with asyncio.timeout(PATIENCE):
            while True:
                found = await self.send(
                    "browsingContext.locateNodes", context=self.context, locator=locator
                )
                if found["nodes"]:
                    return found["nodes"][0]
                await asyncio.sleep(0.05)

    async def click(self, selector):
        origin = {"type": "element", "element": await self.find(selector)}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self._perform("pointer", [move, *presses])

    async def type(self, text):
        kinds = ("keyDown", "keyUp")
        await self._perform("key", [{"type": kind, "value": key} for key in text for kind in kinds])

    async def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        await self.send("input.performActions", context=self.context, actions=[source])


@asynccontextmanager
async def firefox_tab(profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    announced = profile / "WebDriverBiDiServer.json"
    with subprocess.Popen([*command, "--window-size", "1366,850"]) as process:
        try:
            address = json.loads(eventually(lambda: announced.exists() and announced.read_text()))
            url = "ws://{ws_host}:{ws_port}/session".format(**address)
            async with aiohttp.ClientSession() as client, client.ws_connect(url) as socket:
                tab = Tab(socket)
                await tab.send("session.new", capabilities={})
                await tab.send("session.subscribe", events=["log.entryAdded"])
                tab.context = (await tab.send("browsingContext.create", type="tab"))["context"]
                yield tab
        finally:
            process.terminate()
