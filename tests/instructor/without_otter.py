"""The hidden tests of a bundle, called directly. Otter and its kernel take seconds to start."""

import contextlib
import os
import tempfile
import zipfile

from instructor import marking
from instructor.assignment import Assignment


def run_tests(assignment, code, bundle, seconds):
    """As `instructor.running.run_tests`. Marking reloads modules, so give it its own process."""
    os.environ |= {"EXPLORER_OUTPUT": "widget", "MPLBACKEND": "agg"}
    namespace, results = {"__name__": "submission"}, {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        with zipfile.ZipFile(bundle) as files, open("key.py", "wb") as key:
            key.write(files.read("files/key.py"))
        for cell in code:
            with contextlib.suppress(Exception):  # Otter goes on to the next cell
                exec(cell, namespace)
        for question, points in Assignment(assignment).points.items():
            try:
                marking.mark(assignment, question, namespace)
                results[question] = {"score": points}
            except AssertionError as error:
                results[question] = {"score": 0, "output": f"AssertionError: {error}"}
    return results
