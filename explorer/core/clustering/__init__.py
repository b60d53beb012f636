"""Pinch ratio clustering. Data goes one way: neighbours, tilo, prc, selection, refine."""
