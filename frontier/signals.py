"""What the engine tells the rest of the product."""

from django.dispatch import Signal

crawl_ended = Signal()  # with `crawl`, after the commit that finished, stopped or failed it
