"""Words, their weights, and how well a page fits a topic. No database, no network."""
