"""Running a site: the server, its background jobs and its backups."""
