"""From a table of numbers, counts and categories to the matrix that a metric is learned on."""
