"""Vampire, fifth edition."""
