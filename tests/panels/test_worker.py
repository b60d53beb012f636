import threading

import pytest

from explorer.panels.kit.job import Job, Memo, Result
from explorer.panels.kit.worker import Worker


def submit(worker, work):
    job = Job(Memo(), set(), frozenset())
    worker.submit(job, lambda: work(job))


def endless(started):
    def work(job):
        job.has_shown(Result({}))
        started.set()
        while True:
            job.sleep(0.001)

    return work


def test_the_newest_request_wins_and_none_queue():
    worker, sent, held, release = Worker(lambda: None), [], threading.Event(), threading.Event()

    def first(job):
        held.set()
        release.wait()
        job.checkpoint()
        sent.append("stale")

    submit(worker, first)
    held.wait()
    for value in range(500):
        submit(worker, lambda job, value=value: sent.append(value))
    release.set()
    worker.wait()
    assert sent == [499]


def test_wait_raises_what_the_work_raised_until_new_work_comes():
    worker = Worker(lambda: None)
    submit(worker, lambda job: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        worker.wait()
    done = []
    submit(worker, done.append)
    worker.wait()
    assert done == [worker.job]


@pytest.mark.parametrize("paused", [False, True])
def test_stop_ends_the_work_and_its_thread(paused):
    worker, started, before = Worker(lambda: None), threading.Event(), set(threading.enumerate())
    submit(worker, endless(started))
    started.wait()
    (thread,) = set(threading.enumerate()) - before
    worker.pause(paused)
    worker.stop()
    thread.join(30)
    assert not thread.is_alive()
    assert worker.stopped


def test_wait_returns_with_the_answer_while_work_for_the_screen_goes_on():
    worker, release = Worker(lambda: None), threading.Event()
    job = Job(Memo(), set(), frozenset(["screen"]))
    worker.submit(job, lambda: job.wants("screen") and release.wait())
    worker.wait()
    assert worker.busy
    release.set()
    worker.wait(fully=True)
    assert not worker.busy


def test_the_memo_keeps_what_was_last_used_and_never_a_step_that_failed():
    memo, made = Memo(), []
    for key in [1], [2], [1], [3], [1], [2]:
        assert memo.get("step", key, lambda key=key: made.append(key[0]) or key, keep=2) == key
    assert made == [1, 2, 3, 2]
    with pytest.raises(ZeroDivisionError):
        memo.get("step", [4], lambda: 1 / 0, keep=2)
    assert memo.recall("step", [4]) is None
