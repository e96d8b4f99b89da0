"""Scripts that measure speed and memory. `scripts/bench` runs them; pytest does not."""
