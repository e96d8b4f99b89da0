"""Writing a rulebook in the browser: drafts, their forms, and playtests."""
