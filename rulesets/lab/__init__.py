"""Bots, simulation and odds, all from the turns that the tables play. No Django."""
