"""A pool of Dask workers. Dask itself runs again the tasks of a worker that dies."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from ...formats.packs.pack import product_version
from ...solver import HitoriError, InputError

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 120
_POLL_SECONDS = 2


class ClusterPool:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                "`scheduler` needs Dask; install the cluster extra: pip install '.[cluster]' in the project's folder"
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # failures get our own one message
        self._address = address
        try:
            self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        self.size = max(1, self._threads())

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if self._client.status != "running":
            raise self._lost()
        task = _Task(product_version(), function, arguments)
        return self._client.submit(task, pure=False)

    def result(self, future: Any) -> Any:
        from distributed import KilledWorker

        idle = 0
        while idle < _NO_WORKER_SECONDS:
            try:
                try:
                    return future.result(timeout=_POLL_SECONDS)
                except TimeoutError:
                    threads = self._threads()
            except KilledWorker:
                raise HitoriError(f"the Dask workers at {self._address} keep dying on one task") from None
            except ImportError as error:
                raise HitoriError(f"a Dask worker lacks hitori-forge or a part of it: {error}") from None
            except (OSError, CancelledError, RuntimeError):
                raise self._lost() from None
            self.size, idle = max(1, threads), 0 if threads else idle + _POLL_SECONDS
        raise HitoriError(f"the scheduler at {self._address} has no workers; start one with `dask worker`")

    def _lost(self) -> HitoriError:
        return HitoriError(f"the connection to the Dask scheduler at {self._address} was lost")

    def close(self) -> None:
        self._client.close()


class _Task:
    """Holds the arguments, so that Dask does not search them for keys of its own."""

    def __init__(self, version: str, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self._version, self._function, self._arguments = version, function, arguments

    def __call__(self) -> Any:
        if product_version() != self._version:
            raise HitoriError(
                f"a Dask worker has hitori-forge {product_version()}, but this is {self._version}; "
                "they must match, or the pack would depend on which worker made what"
            )
        return self._function(*self._arguments)
