"""Trying a rulebook out: against bots at a table, and in the Lab's queue once it is published."""
