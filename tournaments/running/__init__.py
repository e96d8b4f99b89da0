"""A tournament as it runs. Everything here trusts its caller, who holds the tournament's lock."""
