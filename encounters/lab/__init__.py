"""The Lab on the site: its queue of runs, and their findings made ready to show."""
