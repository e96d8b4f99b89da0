"""A group's series of tables, and what its party carries from one to the next."""
