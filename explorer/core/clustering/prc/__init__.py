"""From thin orders to a tree of cuts."""
