"""Plain code, written from the rules alone, that the fast code answers to."""
