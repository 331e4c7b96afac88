"""Steering SQLite's choice of an index, which it makes without knowing how many rows a condition lets through."""

from django.db import connection
from django.db.models import Case, Q, When


def row_by_row(condition: Q) -> Q:
    """Tried on each row in the list's order, and from left to right. Or all matches would be sorted for one page."""
    return Q(Case(When(condition, then=True), default=False)) if connection.vendor == "sqlite" else condition
