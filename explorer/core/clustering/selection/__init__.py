"""From a tree to the number of clusters, and how far to trust them."""
