"""What may stand between a browser and the server, on loopback."""

import re
import shutil
import socket
import socketserver
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from select import select

from tests.servers import eventually, free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


class Relay(socketserver.ThreadingTCPServer):
    """Passes bytes on, until a connection is made to hang: then it drops them and stays open."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target = ("127.0.0.1", server.port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.connections = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def hang(self):
        """Every connection that is open now, as when a router forgets them."""
        for connection in self.connections:
            connection.hangs = True

    def close(self):
        self.shutdown()
        self.server_close()


class _Connection(socketserver.BaseRequestHandler):
    hangs = False

    def handle(self):
        self.server.connections.append(self)
        with socket.create_connection(self.server.target) as server, suppress(OSError):
            other = {self.request: server, server: self.request}
            while data := (end := select(list(other), [], [])[0][0]).recv(65536):
                if not self.hangs:
                    other[end].sendall(data)


@contextmanager
def nginx(server, folder):
    """The address of an nginx that has the manual's `location` block, with HTTPS and HTTP/2."""
    location = re.search(r"```nginx\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL)[1]
    port = free_port()
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run([*certify.split(), *files], cwd=folder, check=True, capture_output=True)
    buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log access.log;
            {" ".join(f"{kind}_temp_path {kind};" for kind in buffers)}
            server {{
                listen 127.0.0.1:{port} ssl http2;
                ssl_certificate cert.pem; ssl_certificate_key key.pem;
                {location.replace(":8642", f":{server.port}")}
            }}
        }}
    """)

    def is_listening():
        assert process.poll() is None, (folder / "error.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            eventually(is_listening)
            yield f"https://127.0.0.1:{port}"
        finally:
            process.terminate()
