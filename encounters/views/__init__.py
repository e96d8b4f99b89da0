"""Short function views: parse, call one action, render."""
