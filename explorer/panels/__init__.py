"""The panels: ipywidgets controls over a worker thread, and the views that they feed."""
