"""From a graph to a thin order of its nodes."""
