"""What became of each link on a page, and what the legacy matcher would have made of it."""
