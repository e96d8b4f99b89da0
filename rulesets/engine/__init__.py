"""Runs a system: the contract, the runner, dice and the log's format. No Django."""
