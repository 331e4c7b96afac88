"""Steering a crawl: its queue, exclusions and hosts, and what became of a URL."""
