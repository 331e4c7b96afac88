"""The work on a page that needs nothing but the page, done in a second process. No database, no network."""
