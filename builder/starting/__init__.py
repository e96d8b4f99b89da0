"""Four questions, whose answers make a whole rulebook."""
