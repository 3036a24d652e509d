"""What is asked for: sections, recipes, and what can be made."""
