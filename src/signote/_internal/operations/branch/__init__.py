"""A branch and its merge base, as lint sees them."""
