"""A server whose networks are made up, all within the loopback range."""

import os
from functools import partial

from citow.server import network
from tests import servers

WIFI = network.Address("127.0.0.2", "wlan0")
CABLE = network.Address("127.0.0.3", "eth0")


def _run(addresses, arguments, log):
    os.environ["HOME"] = os.environ["XDG_DATA_HOME"] = str(log.parent)
    network.addresses = lambda: addresses
    servers.serve(arguments, log)


class NetworkedServer(servers.Server):
    def start(self, addresses=(WIFI, CABLE)):
        return super().start(partial(_run, list(addresses)))

    def url_at(self, address):
        return f"http://{address.ip}:{self.port}"
