"""Rosters and bestiaries as spreadsheets.

A file becomes grids of cells (`files`), one grid becomes a `Reading` (`reading`), and that is set
against what an account has (`plans`). Only the last step needs a database.
"""
