"""The deduction engine, compiled with Numba. Private: nothing here checks its arguments."""
