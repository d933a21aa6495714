"""The games' rules as pure functions of an input and a source of dice. Start at `rules.actions`."""
