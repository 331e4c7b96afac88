"""The collection: filing pages, search, changes between crawls, exports and pruning."""
