"""Running an installation: the supervised cluster, the web server, logins, health and backups."""
