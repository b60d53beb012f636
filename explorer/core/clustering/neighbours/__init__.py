"""From points to a graph."""
