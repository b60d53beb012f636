"""A panel that is at work while its kernel exits starts no message that cannot be finished.

pyzmq cannot send a large part once Python has begun to exit. The parts before it are already on
their way, so they join the next message, and the browser can read neither.
"""

import pytest
from jupyter_client.manager import start_new_kernel

pytestmark = pytest.mark.slow

#: Exiting takes a while, as it does on a busy machine. pyzmq's own part of it comes first.
SLOW_EXIT = """import atexit, sys, threading, time
atexit.register(time.sleep, 0.5)
import zmq.utils.garbage
atexit.register(zmq.utils.garbage.gc._atexit)
import explorer as ex, numpy as np
from explorer.panels.kit.job import Result
"""
SENDERS = {
    "picture": """
class Slow(ex.RubberBandPanel):
    def _figure(self, *arguments):
        figure = super()._figure(*arguments)
        figure.figimage(np.random.default_rng(0).random((400, 400)))  # makes the file large
        print("sending", flush=True)
        time.sleep(0.5)
        sys.setswitchinterval(1)  # the thread that sends has to wait for its turn
        return figure
Slow()""",
    "worker": """
class Endless(ex.RubberBandPanel):
    def _compute(self, job, *arguments):
        print("sending", flush=True)
        threading.main_thread().join()  # returns when Python begins to exit
        while True:
            yield Result({"scene": np.random.random(20_000)})
            job.sleep(0.03)
Endless()""",
}


@pytest.mark.parametrize("sender", SENDERS)
def test_nothing_is_cut_off_by_the_kernels_exit(sender, tmp_path, monkeypatch):
    monkeypatch.delenv("EXPLORER_OUTPUT", raising=False)
    with (tmp_path / "log").open("w") as log:
        manager, client = start_new_kernel(stderr=log)
        try:
            reply = client.execute(SLOW_EXIT + SENDERS[sender], reply=True, timeout=120)
            assert reply["content"]["status"] == "ok"
            while "sending" not in client.get_iopub_msg(timeout=120)["content"].get("text", ""):
                pass
            client.shutdown()
            manager.provisioner.process.wait(120)
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)
    assert "socket requested during shutdown" not in (tmp_path / "log").read_text()
