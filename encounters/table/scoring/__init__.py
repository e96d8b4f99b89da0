"""A GM's roll box: `intake` holds what was entered, `doubts` asks, and `playing` spends it."""
