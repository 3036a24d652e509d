"""Compiling a function that only compiled code calls, without making machine code for it.

Numba optimises and assembles each function together with all that it calls, although only the outermost is ever
run. That is two thirds of the wait for a first command, and there is no public switch against it. This leans on
Numba's code library, which is why pyproject.toml bounds its version.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _Unassembled(JITCodeLibrary):
    """It is linked into its callers, and optimised there."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        return _NoEngine(self._codegen)


class _NoEngine:
    """A code generator, but for the one call that needs the machine code."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        pass


class InnerCompiler(Compiler):
    def __init__(self, typing_context: Any, context: Any, library: Any, *arguments: Any) -> None:
        super().__init__(typing_context, context, _Unassembled(context.codegen(), "inner"), *arguments)
