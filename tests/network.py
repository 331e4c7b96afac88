"""A mocked resolver and socket, for addresses that are not loopback, and a real proxy on loopback."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

PUBLIC = "93.184.216.34"  # only ever given to the mocked socket


class Network:
    """While it is installed, no look-up leaves the process and no connection leaves loopback."""

    def __init__(self, monkeypatch):
        self.names = {}  # hostname -> its addresses, or a function that gives them
        self.sites = {}  # address -> the Site that answers in its place
        self.looked_up = []
        self.dialled = []
        connect = socket.socket.connect

        def diverted(connection, endpoint):
            self.dialled.append(endpoint[:2])
            if site := self.sites.get(endpoint[0]):
                return connect(connection, (site.address, site.port))
            if endpoint[0].startswith("127.") and endpoint[1] > 1023:
                return connect(connection, endpoint)
            raise ConnectionRefusedError

        monkeypatch.setattr(socket, "getaddrinfo", self._getaddrinfo)
        monkeypatch.setattr(socket.socket, "connect", diverted)

    def publish(self, hostname, site, address=PUBLIC):
        """Make a loopback site look like a public host."""
        self.names[hostname] = [address]
        self.sites[address] = site
        return f"http://{hostname}"

    def _getaddrinfo(self, hostname, port, *args, **kwargs):
        self.looked_up.append(hostname)
        with suppress(ValueError):
            self.names.setdefault(hostname, [str(ip_address(hostname))])
        if hostname not in self.names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        addresses = self.names[hostname]
        return [
            (socket.AF_INET6 if ":" in address else socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port or 0))
            for address in (addresses() if callable(addresses) else addresses)
        ]


@contextmanager
def proxy_to(site):
    """A proxy that passes every request and tunnel to one site. Its `heads` are the request heads that it got."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.socket() as upstream:
                upstream.connect((site.address, site.port))
                tunnel = False
                while ready := select.select([self.request, upstream], [], [], 5)[0]:
                    if not (data := ready[0].recv(65536)):
                        return
                    if ready[0] is upstream:
                        self.request.sendall(data)
                    elif tunnel:
                        upstream.sendall(data)
                    else:
                        server.heads.append(data.decode())
                        method, target, _ = data.split(b" ", 2)
                        if tunnel := method == b"CONNECT":
                            self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                        else:
                            upstream.sendall(data.replace(b"http://" + urlsplit(target).netloc, b"", 1))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as server:
        server.daemon_threads, server.block_on_close = True, False
        server.heads, server.url = [], f"http://127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
