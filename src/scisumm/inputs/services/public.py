"""Keeps links and redirects, which strangers write, from leading into the user's own network."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any
from urllib.parse import urlsplit

from requests import PreparedRequest
from requests.adapters import HTTPAdapter
from requests.utils import select_proxy
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import NewConnectionError
from urllib3.util import Retry
from urllib3.util.connection import allowed_gai_family, create_connection

_NAT64 = IPv6Network("64:ff9b::/96")
# A name without a dot, a number in any spelling, or a name that is reserved for local use.
_LOCAL_NAME = re.compile(
    r"[^.]*|.*\.(\d\w*|localhost|localdomain|local|internal|intranet|lan|corp|home|arpa)"
)


class PrivateAddress(Exception):
    """A host is not on the public internet. Not an `OSError`, which urllib3 would retry."""


def is_public(address: str) -> bool:
    """True for an IP address on the public internet. One that wraps IPv4 is judged by that."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        wrapped = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        if wrapped:
            return is_public(str(wrapped))
        if ip.is_site_local:
            return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


class PublicAdapter(HTTPAdapter):
    """Connects only to public addresses, and to `trusted_host` wherever that is."""

    def __init__(self, trusted_host: str | None, retry: Retry) -> None:
        super().__init__(max_retries=retry)
        self._trusted_host = trusted_host

    def get_connection_with_tls_context(
        self, request: PreparedRequest, verify: Any, proxies: Any = None, cert: Any = None
    ) -> Any:
        pool: Any = super().get_connection_with_tls_context(request, verify, proxies, cert)
        url = str(request.url)
        if (host := urlsplit(url).hostname or "") == self._trusted_host:
            return pool
        if select_proxy(url, proxies):
            _check_for_proxy(host)
        else:
            pool.ConnectionCls = _PublicHttps if pool.scheme == "https" else _PublicHttp
        return pool


class _PublicHttp(HTTPConnection):
    def _new_conn(self) -> socket.socket:
        """Connects to the very address that was checked, since a second look-up could differ."""
        try:
            public = list(filter(is_public, _resolved(self.host)))
            if not public:
                raise PrivateAddress(self.host)
            for address in public[:-1]:
                try:
                    return self._connect_to(address)
                except OSError:
                    continue
            return self._connect_to(public[-1])
        except OSError as error:
            raise NewConnectionError(self, str(error)) from error

    def _connect_to(self, address: str) -> socket.socket:
        options = self.socket_options
        return create_connection((address, self.port), self.timeout, socket_options=options)


class _PublicHttps(_PublicHttp, HTTPSConnection):
    """The certificate is still checked against the host's name."""


def _resolved(host: str) -> list[str]:
    answers = socket.getaddrinfo(host, None, allowed_gai_family(), socket.SOCK_STREAM)
    return [str(answer[4][0]) for answer in answers]


def _check_for_proxy(host: str) -> None:
    """A proxy makes the connection itself, so only this machine's view of the name is checked."""
    name = host.rstrip(".")
    try:
        is_private = not all(map(is_public, _resolved(name)))
    except OSError:  # behind many proxies, no outside name resolves
        is_private = bool(_LOCAL_NAME.fullmatch(name))
    if is_private:
        raise PrivateAddress(host)
