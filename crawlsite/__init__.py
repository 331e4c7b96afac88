"""The Django project: settings, the dashboard, and the processes that serve it."""
