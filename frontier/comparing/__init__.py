"""Several strategies on the same seeds, and one judge for them all."""
