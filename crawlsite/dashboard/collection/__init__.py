"""The screens of a topic's collection: search, changes, schedule, storage, exports and the feed."""
