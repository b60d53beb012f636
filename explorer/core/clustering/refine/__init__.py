"""From labels to better labels. Each step has a file."""
