"""Thin position: orders (TILO) and the clusters cut from them (PRC)."""
