import subprocess
import sys

import pytest

# isinstance asks an object for its __class__, so this one learns who walks the builtins.
SCRIPT = """
import builtins, threading

class Witness:
    @property
    def __class__(self):
        print(threading.current_thread().name)
        return Witness

builtins.witness = Witness()
import explorer as ex
ex.{}().wait()
"""


@pytest.mark.parametrize(
    "name", ["TrainingPanel", "RubberBandPanel", "PinchPanel", "PipelinePanel"]
)
def test_no_worker_walks_the_builtins_that_ipython_edits_between_cells(name):
    run = subprocess.run(
        [sys.executable, "-c", SCRIPT.format(name)], capture_output=True, text=True, check=True
    )
    assert "explorer" not in run.stdout.split()
