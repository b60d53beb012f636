"""One background thread for a panel, on which the newest request wins."""

import contextvars
import threading
from collections.abc import Callable

from .job import Cancelled, Job


class Worker:
    """Runs the latest job. Its thread exists only while there is work."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.job: Job | None = None
        self.error: Exception | None = None
        self.busy = False
        self._on_change = on_change
        self._next: tuple[Job, Callable[[], None]] | None = None
        self._lock = threading.Condition()
        self._thread: threading.Thread | None = None

    @property
    def paused(self) -> bool:
        return self.busy and (job := self.job) is not None and job.is_paused

    @property
    def stopped(self) -> bool:
        return not self.busy and (job := self.job) is not None and job.is_cancelled

    def submit(self, job: Job, work: Callable[[], None]) -> None:
        with self._lock:
            self._signal(is_cancelled=True)
            self.job, self.error, self._next = job, None, (job, work)
            if not self.busy:
                self.busy = True
                # ipykernel finds a message's parent in a context variable.
                run = contextvars.copy_context().run
                self._thread = threading.Thread(None, run, "explorer", [self._run], daemon=True)
                self._thread.start()
        self._on_change()

    def stop(self) -> None:
        if self.busy:
            self._signal(is_cancelled=True)

    def forget(self) -> None:
        """Stop, and let go of all that the work has found."""
        with self._lock:
            self._signal(is_cancelled=True)
            self.job = self.error = None

    def pause(self, paused: bool) -> None:
        self._signal(is_paused=paused)
        self._on_change()

    def wait(self, fully: bool = False) -> None:
        """Block, at full speed, until the answer is in or the work ends. Raise what it raised."""
        if threading.current_thread() is self._thread:  # an observer, told of a result
            return
        try:
            with self._lock:
                while self.busy and (fully or not (self.job and self.job.is_ahead)):
                    self._signal(is_hurried=True, is_paused=False)
                    self._lock.wait(0.02)
        except KeyboardInterrupt:
            self.stop()
            raise
        if self.error is not None:
            raise self.error

    def _signal(self, **flags: bool) -> None:
        if (job := self.job) is not None:
            job.signal(**flags)

    def _run(self) -> None:
        while True:
            with self._lock:
                if self._next is None:
                    self.busy = False
                    self._on_change()
                    self._lock.notify_all()
                    return
                (job, work), self._next = self._next, None
            try:
                job.checkpoint()
                with job.memo.lock:
                    work()
            except Cancelled:
                pass
            except Exception as error:
                job.memo.clear()  # what it holds may be half made
                with self._lock:
                    if job is self.job:
                        self.error = error
