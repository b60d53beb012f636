"""Results out: tables, graphs and models."""
