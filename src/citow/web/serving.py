"""Runs the application on a port."""

import logging
import socket
import threading
import webbrowser

import uvicorn
from fastapi import FastAPI

EVERY_INTERFACE = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError if the address is taken or unknown."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    # Accepted connections inherit this. Without it, small answers can wait 40 ms to be sent.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    """Where a browser on this machine finds the server."""
    host, port = listener.getsockname()[:2]
    if host in EVERY_INTERFACE:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: FastAPI, listener: socket.socket, open_browser: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if open_browser:
        # The socket is listening already, so the browser simply waits for the first answer.
        threading.Thread(target=webbrowser.open, args=(address_of(listener),), daemon=True).start()
    config = uvicorn.Config(
        app,
        http="h11",  # httptools is faster, but puts no limit on the size of headers
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(config).run([listener])
