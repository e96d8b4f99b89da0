"""Every write: lock the table, check who asks, run the rules, append to the log, announce."""
