"""The writes that people ask for."""
