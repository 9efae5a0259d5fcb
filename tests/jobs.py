"""Work for a background process, which must be able to import it by name."""

import os
import sys
import time

from parlor.files import replacing
from parlor.rules.catalog import preset


def describe(counter, greeting, _progress):
    return greeting, counter.house.name, os.getpid(), "PySide6" in sys.modules


def say_a_refusal(_counter, _progress):
    try:
        preset("none")
    except Exception as refusal:
        return str(refusal)


def refuse(_counter, _progress):
    preset("none")


def stumble(_counter, _progress):
    return {}["key"]


def die(_counter, _progress):
    os._exit(7)


def write_forever(_counter, path, progress):
    with replacing(path) as draft:
        draft.write_text("half")
        while True:
            progress(1, 4)
            time.sleep(0.01)


def hang(_counter, progress):
    progress(1, 2)
    time.sleep(600)
