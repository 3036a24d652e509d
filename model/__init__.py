"""Plain data and its words: packs, recipes, print options and languages. It reads no file of a user's."""
