"""The dashboard's web server."""

import errno
import ipaddress
import socket
import threading
from typing import Any

import waitress
from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from django.utils.translation import gettext as _

THREADS = 8  # so that a few long exports leave room for pages
MOST_REQUEST_BYTES = 64 * 2**20  # above every upload's own limit; waitress stores a body before anyone has logged in
# ".7" matches every host that ends so. To a browser that is an IPv4 address, which nobody can point elsewhere.
ANY_IPV4_ADDRESS = [f".{octet}" for octet in range(256)]


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port %(port)s is taken, perhaps by another Crawlsite. Stop that, or choose another with --port."
            )
        else:
            message = _("Cannot listen on %(host)s, port %(port)s: %(error)s")
        raise CommandError(message % {"host": host, "port": port, "error": error.strerror}) from error


def serve_in_background(listener: socket.socket, host: str) -> str:
    """Returns the address to open."""
    address, port = listener.getsockname()[:2]
    name = f"[{host}]" if ":" in host else host
    names = [name]
    if ipaddress.ip_address(address).is_unspecified:
        name = "[::1]" if ":" in host else "127.0.0.1"
        names += [socket.gethostname(), f"{socket.gethostname()}.local", *ANY_IPV4_ADDRESS]
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *names]
    server = waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=THREADS,
        ident="Crawlsite",
        max_request_body_size=MOST_REQUEST_BYTES,
        asyncore_use_poll=True,
        **_reverse_proxy_options(),
    )
    threading.Thread(target=server.run, name="waitress", daemon=True).start()
    return settings.CRAWLSITE_URL or f"http://{name}:{port}"


def _reverse_proxy_options() -> dict[str, Any]:
    if not settings.CRAWLSITE_URL:
        return {}
    return {
        "trusted_proxy": settings.CRAWLSITE_REVERSE_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
