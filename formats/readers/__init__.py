"""The readers of formats that are never written as they are read. `reading` chooses among them."""
