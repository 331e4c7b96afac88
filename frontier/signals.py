"""What the engine tells the rest of the product."""

from django.dispatch import Signal

# With `crawl`, after the commit that finished, stopped or failed it; with `foreground=True` if a command ran it.
crawl_ended = Signal()
