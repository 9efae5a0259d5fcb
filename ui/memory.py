"""Giving back memory that the window has finished with."""

import ctypes
import gc
import sys


def give_back_memory() -> None:
    """Closed sheets wait for the collector, and glibc keeps what a PDF needed until it is asked."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
