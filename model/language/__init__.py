"""The words of each language, and steps told in them."""
