import re


def four_numbers(version: str) -> str:
    """A version as Windows wants it in a program's properties: `1.2rc1` is `1.2.0.0`."""
    release = re.split(r"[^\d.]", version)[0].strip(".").split(".")
    return ".".join([*release, "0", "0", "0"][:4])
