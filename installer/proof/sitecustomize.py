"""Dropped into the installed Python for a moment, to start a child process from a launcher."""

import multiprocessing
import os
import sys

if "--multiprocessing-fork" not in sys.orig_argv:
    child = multiprocessing.get_context("spawn").Process(target=os.mkdir, args=("child",))
    child.start()
    child.join()
