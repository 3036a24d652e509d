"""A pool of Dask workers. Dask itself runs again the tasks of a worker that dies."""

import logging
import sys
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from ...model.pack import product_version
from ...solver import HitoriError, InputError
from ...solver.cancelling import checkpoint
from .pool import Function, Timed, run_chunk

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 120
_POLL_SECONDS = 2
_CURE = "install the same version there, with pip install '.[cluster]' in the project's folder, and start it again"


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
        self._checked: set[str] = set()  # the workers that are known to have this version
        self._function: Function | None = None
        self._held: Any = None  # the future of that function, which Dask copies to each worker once
        try:
            with warnings.catch_warnings(action="ignore"):  # its table of versions; those that matter are checked here
                self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        try:
            with self._own_errors():
                scheduler = f"the Dask scheduler at {address}"
                _check_python(scheduler, self._client.get_versions()["scheduler"])
                _check(scheduler, self._client.run_on_scheduler(_version_probe()))
                self._survey()
        except BaseException:
            self.close()
            raise

    def _survey(self) -> int:
        """Check the workers that have joined, and count the threads of all."""
        threads = self._client.nthreads()
        described = self._client.get_versions()["workers"] if threads.keys() - self._checked else {}
        for worker in described.keys() - self._checked:
            _check_python(f"the Dask worker at {worker}", described[worker])
            with suppress(OSError):  # it has just left
                for found in self._client.run(_version_probe(), workers=[worker]).values():
                    _check(f"the Dask worker at {worker}", found)
                self._checked.add(worker)
        self.size = max(1, sum(threads.values()))
        return sum(threads.values())

    def submit(self, function: Function, items: list[Any]) -> Any:
        """Neither is passed as an argument, which Dask would search for keys of its own."""
        if self._client.status != "running":
            raise self._lost()
        if function is not self._function:
            self._function, self._held = function, self._client.submit(lambda: function, pure=False)
        return self._client.submit(partial(_run_there, product_version(), items), self._held, pure=False)

    def result(self, future: Any) -> Timed:
        last_seen = time.monotonic()
        with self._own_errors():
            while time.monotonic() - last_seen < _NO_WORKER_SECONDS:
                checkpoint()
                with suppress(TimeoutError):
                    return future.result(timeout=_POLL_SECONDS)
                if self._survey():
                    last_seen = time.monotonic()
        raise HitoriError(
            f"the scheduler at {self._address} has no workers. Start one with `dask worker`; "
            f"if one has stopped for want of hitori-forge, {_CURE}"
        )

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise HitoriError(f"the Dask workers at {self._address} keep dying on one task") from None
        except ImportError as error:
            raise HitoriError(f"a Dask worker lacks hitori-forge or a part of it ({error}); {_CURE}") from None
        except (OSError, CancelledError, RuntimeError):
            raise self._lost() from None

    def _lost(self) -> HitoriError:
        return HitoriError(f"the connection to the Dask scheduler at {self._address} was lost")

    def close(self) -> None:
        self._client.close()


def _version_probe() -> Any:
    """A nested function is pickled whole, and not by its name, so it runs where this package is missing."""

    def probe() -> str | None:
        from importlib import import_module, metadata

        try:
            import_module("hitori.generator")
            return metadata.version("hitori-forge")
        except ImportError:
            return None

    return probe


def _check_python(machine: str, versions: dict[str, Any]) -> None:
    """Dask tells this as plain data. It comes before the probe, whose bytecode would crash another Python."""
    theirs, ours = ".".join(versions["host"]["python"].split(".")[:2]), "{}.{}".format(*sys.version_info)
    if theirs != ours:
        raise HitoriError(f"{machine} runs Python {theirs}, but this is Python {ours}; start it under the same one")


def _check(machine: str, version: str | None) -> None:
    """Versions must match, or the pack would depend on which worker made what."""
    if version is None:
        raise HitoriError(f"{machine} lacks hitori-forge; {_CURE}")
    if version != product_version():
        raise HitoriError(f"{machine} has hitori-forge {version}, but this is {product_version()}; {_CURE}")


def _run_there(version: str, items: list[Any], function: Function) -> Timed:
    if product_version() != version:  # this worker joined during the run
        raise HitoriError(f"a Dask worker has hitori-forge {product_version()}, but the run needs {version}; {_CURE}")
    return run_chunk(function, items)
