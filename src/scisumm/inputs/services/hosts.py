"""When a host may be asked again: its rate and its outages."""

import contextlib
import time
from collections.abc import Iterator

from scisumm.errors import InputError

RESUME = "What was fetched is kept, so the same command can fetch the rest later."

_OUTAGE_SECONDS = 300


class ServiceError(InputError):
    """A request failed. `status` is its HTTP status, if it got one.

    `temporary` says that a later run may succeed, so that the result counts as incomplete.
    """

    def __init__(self, message: str, status: int | None = None, temporary: bool = False) -> None:
        super().__init__(message)
        self.status, self.temporary = status, temporary


_last_request: dict[str, float] = {}  # by host


@contextlib.contextmanager
def paced(host: str, interval: float) -> Iterator[None]:
    """Waits until `interval` seconds have passed since the last request to the host ended."""
    if (wait := _last_request.get(host, -1e9) + interval - time.monotonic()) > 0:
        time.sleep(wait)
    try:
        yield
    finally:
        _last_request[host] = time.monotonic()


class Outages:
    """The hosts of one service that have just failed, and are left alone for five minutes."""

    def __init__(self) -> None:
        self._down: dict[str, tuple[float, ServiceError]] = {}
        self._failed_last: set[str] = set()

    def check(self, host: str) -> None:
        since, failure = self._down.get(host, (0, None))
        if failure and time.monotonic() - since < _OUTAGE_SECONDS:
            raise failure

    def failed(self, host: str, failure: ServiceError, whole_host: bool) -> None:
        """Unless the `whole_host` failed, it takes two failures in a row: a file may be broken."""
        if whole_host or host in self._failed_last:
            self._down[host] = time.monotonic(), failure
        self._failed_last.add(host)

    def answered(self, host: str) -> None:
        self._failed_last.discard(host)
