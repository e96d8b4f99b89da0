"""A group's caps on sheets, and its GMs' approval of them."""
