"""The writes that people ask for, and those that follow a table."""
