"""What the packages run. Unlike `ui.cli.main`, it has the process to itself."""

import gc
import os

# Parlor uses none, and looking for them reads the metadata of every installed package.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")

gc.disable()  # Importing makes much, and nothing to collect.
from ui.cli import main  # noqa: E402

gc.freeze()
gc.enable()

if __name__ == "__main__":
    raise SystemExit(main())
