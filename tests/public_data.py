"""Public data sets that may not be committed. docs/testing.md says how to lay them out."""

import os
from pathlib import Path

import pytest

DATA = Path(os.environ.get("EXPLORER_DATA", Path(__file__).parents[2] / "shared" / "data"))

needs_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="the public data sets are absent: set EXPLORER_DATA to their folder"
)
