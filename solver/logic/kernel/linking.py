"""Short cuts through Numba's compiler, which give the same results after a much shorter wait.

Numba optimises and assembles each function together with all that it calls, although only the outermost is ever
run, and there is no public switch against that. So this leans on Numba's insides, and `jit.py` uses it only with
the releases on which it was tested.
"""

from functools import cache
from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.types import BaseFunction


class _Library(JITCodeLibrary):
    """Numba's word for the code of one function. That of an entry, which Python calls, takes in all that it calls."""

    def add_linking_library(self, library: Any) -> None:
        """With all that it calls in turn. Each comes after those that call it, as the linker needs."""
        library._ensure_finalized()
        added = dict.fromkeys([library, *library._linking_libraries])
        self._linking_libraries = [one for one in self._linking_libraries if one not in added] + [*added]

    def _optimize_functions(self, ll_module: Any) -> None:
        """A light pass, which shrinks it to a fraction. The thorough one comes once, when all is linked."""
        ll_module.data_layout, passes = self._codegen._data_layout, llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(ll_module, self._codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        """Without the first of Numba's two rounds, which is there to thin out counts of references."""
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _InnerLibrary(_Library):
    """It is neither linked nor made into machine code on its own."""

    codegen: Any = SimpleNamespace(set_env=lambda name, environment: None)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _Unspelt(tuple[Any, ...]):
    """The types of a function's arguments. Numba spells them out before each of its passes, and ours fill pages."""

    __repr__ = object.__repr__


class InnerCompiler(Compiler):
    def __init__(self, typing_context: Any, context: Any, library: Any, types: Any, *more: Any) -> None:
        super().__init__(typing_context, context, _InnerLibrary(context.codegen(), "inner"), _Unspelt(types), *more)


class EntryCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        """Numba holds its lock meanwhile, so no other code meets the change to `BaseFunction`."""
        self.state.library = _Library(self.state.targetctx.codegen(), func.__name__)
        self.state.library.enable_object_caching()
        BaseFunction.get_call_type = _call_type
        try:
            return super().compile_extra(func)
        finally:
            BaseFunction.get_call_type = _plain_call_type


_plain_call_type: Any = BaseFunction.get_call_type
_known_call_type = cache(lambda function, context, *types: _plain_call_type(function, context, types, {}))


def _call_type(self: Any, context: Any, args: Any, kws: Any) -> Any:
    """Numba would work out anew, at each use, what the sum of two integers is."""
    return _plain_call_type(self, context, args, kws) if kws else _known_call_type(self, context, *args)
