"""A campaign's pages, its party's, and what it adds to a table."""
