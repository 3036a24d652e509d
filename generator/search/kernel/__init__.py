"""The compiled search for a puzzle of a given level. Private: nothing here checks its arguments."""
