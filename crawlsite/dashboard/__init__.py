"""The server-rendered dashboard: one module per screen."""
