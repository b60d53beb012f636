"""The algorithms. Nothing here imports a widget or a plot."""
