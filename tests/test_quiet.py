"""A trial leaves the learner's kernel as it was, and does not disturb another thread."""

import io
import logging
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout

import sudoku_lab as lab
from tests import searches
from tests.internals import quiet, seed_chance


def test_logging_works_after_a_trial_that_used_it_first():
    code = """
import logging
from tests.internals import quiet
with quiet([]):
    logging.warning("during")
logging.warning("after")
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr == "WARNING:root:after\n"


def test_a_handler_that_exists_is_silent_during_a_trial():
    stream, logger = io.StringIO(), logging.Logger("learner")
    logger.addHandler(logging.StreamHandler(stream))
    with quiet([]):
        logger.warning("during")
    logger.warning("after")
    assert stream.getvalue() == "after\n"


def test_another_thread_keeps_the_screen_and_the_clock():
    def widget():
        print("widget")
        return time.time()

    began = time.time()
    with redirect_stdout(io.StringIO()) as real, quiet([]) as screen, ThreadPoolExecutor() as pool:
        print("trial")
        time.sleep(3600)
        kept = time.time
        pretend, theirs = time.time(), pool.submit(widget).result()
    assert (screen.getvalue(), real.getvalue()) == ("trial\n", "widget\n")
    assert 3600 < pretend < 3601 and began <= theirs <= kept()


def test_runs_on_two_threads_do_not_mix():
    before = sys.getrecursionlimit(), sys.stdout.write, time.sleep
    both = threading.Barrier(2)

    def endless(n):
        print(n)
        endless(n + 1)

    def trials(start):
        both.wait()
        with quiet([]):
            pass
        return [lab.watch(endless, start) for _ in range(5)]

    with ThreadPoolExecutor(2) as pool:
        for start, runs in zip([0, 5000], pool.map(trials, [0, 5000])):
            for run in runs:
                assert run.printed().split() == [str(start + n) for n in range(before[0])]
    assert (sys.getrecursionlimit(), sys.stdout.write, time.sleep) == before
    assert lab.watch(searches.fib, 5).result == 5


def test_chance_is_the_same_in_each_trial_and_is_put_back():
    state = random.getstate()
    with quiet([]):
        first = random.random()
        seed_chance()
        assert random.random() == first
    assert random.getstate() == state
