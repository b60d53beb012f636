"""Self-checks, hints and solutions for the lessons. `Lesson` is the only public name."""

from .lesson import Lesson

__all__ = ["Lesson"]
