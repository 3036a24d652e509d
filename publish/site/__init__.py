"""A calendar as a static site."""
