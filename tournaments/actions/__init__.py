"""The writes that people ask for. Each checks who is asking."""
