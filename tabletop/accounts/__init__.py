"""Who a player is: names, passwords and signing in."""
