"""The site: settings, URLs, accounts and the server."""
