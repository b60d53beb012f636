"""Measures of how near two nodes are, by the paths between them."""

from .measures import MEASURES, Measure, as_measure, remoteness, restrict
from .storage import Remoteness

__all__ = ["MEASURES", "Measure", "Remoteness", "as_measure", "remoteness", "restrict"]
