"""Opens a running server to the phones on its network, and closes it again."""

import asyncio
import logging
import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import uvicorn

from citow.server import network
from citow.server.errors import Conflict
from citow.server.http.security import BoundedHttp

log = logging.getLogger(__name__)


class WifiServer(uvicorn.Server):
    """Uvicorn, with a second socket that comes and goes: the same port, on one network's address.

    `memory` is the file that keeps that address from one run to the next.
    """

    def __init__(self, config: uvicorn.Config, listener: socket.socket, memory: Path) -> None:
        super().__init__(config)
        host, self._port = listener.getsockname()[:2]
        self.is_always_open: bool = host == "0.0.0.0"
        self._is_loopback = ip_address(host).is_loopback
        self._memory = memory
        self._chosen: str | None = None
        self._second: asyncio.Server | None = None
        self._changing = asyncio.Lock()

    def open_address(self, present: list[network.Address]) -> str | None:
        """Which of the machine's `present` addresses phones are to use."""
        ips = [address.ip for address in present]
        if self._chosen in ips:
            return self._chosen
        return ips[0] if ips and self.is_always_open else None

    def origin(self, ip: str) -> str:
        return f"http://{ip}:{self._port}"

    async def open(self, ip: str) -> None:
        """If that fails, whatever was open stays open."""
        if all(address.ip != ip for address in network.addresses()):
            raise Conflict("no-such-address")
        async with self._changing:
            if self.is_always_open:
                self._chosen = ip  # only what the links show, and no consent for a later run
            elif ip != self._chosen:
                second = await self._serve_on(ip)
                self._disconnect()
                self._chosen, self._second = ip, second
                self._remember()

    async def close(self) -> None:
        if self.is_always_open:
            raise Conflict("always-open")
        async with self._changing:
            self._disconnect()
            self._chosen = self._second = None
            self._remember()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if not self._is_loopback:
            return  # --host has decided
        # Under another address this may be another network, to which nobody has agreed.
        with suppress(OSError, UnicodeError, Conflict):
            await self.open(ip := self._memory.read_text(encoding="ascii"))
            print(f"Open to everybody on this Wi-Fi at {self.origin(ip)}", flush=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._second:
            self._second.close()
        await super().shutdown(sockets)

    async def _serve_on(self, ip: str) -> asyncio.Server:
        try:
            listener = network.listen(ip, self._port)
        except OSError as error:
            raise Conflict("cannot-listen", address=f"{ip}:{self._port}") from error
        return await asyncio.get_running_loop().create_server(
            lambda: BoundedHttp(self.config, self.server_state, self.lifespan.state), sock=listener
        )

    def _disconnect(self) -> None:
        """Streams and idle connections would outlive the socket that accepted them."""
        if self._second:
            self._second.close()
            for connection in list(self.server_state.connections):
                if isinstance(connection, BoundedHttp) and connection.server == (
                    self._chosen,
                    self._port,
                ):
                    connection.transport.abort()

    def _remember(self) -> None:
        try:
            if self._chosen:
                self._memory.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._memory.write_text(self._chosen, encoding="ascii")
            else:
                self._memory.unlink(missing_ok=True)
        except OSError as error:
            log.warning("The choice about the Wi-Fi will not outlast this run: %s", error)
