"""The engine: slices that pick, fetch, extract, score, admit and record."""
