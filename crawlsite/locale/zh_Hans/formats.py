"""Django's Chinese formats leave digits ungrouped, which makes large counts hard to read."""

THOUSAND_SEPARATOR = ","
NUMBER_GROUPING = 3
