"""The forms that edit a draft, derived from the rulebook's typed format."""
