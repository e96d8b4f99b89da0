"""A ladder's pages, and a title's."""
