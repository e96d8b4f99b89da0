"""The writes that authors ask for. Each checks who is asking."""
