"""What belongs to this PC and not to the house: its folder, language and printers."""

import os
import platform
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import ConfigDict, Field, ValidationError

from parlor.data import Data
from parlor.files import replacing
from parlor.text import Language

Paper = Literal["58mm", "80mm", "a4"]
DocumentKind = Literal["slip", "receipt", "report"]

_FILE_NAME = "station.json"


class Printer(Data):
    """`address` is a system printer's name (empty for the default), a host, or a device."""

    connection: Literal["system", "escpos-network", "escpos-device"] = "system"
    address: str = ""
    port: Annotated[int, Field(ge=1, le=65535)] = 9100
    paper: Paper = "80mm"
    automatic: bool = False
    drawer: bool = False


class Station(Data):
    model_config = ConfigDict(extra="ignore")

    id: str = Field(default_factory=platform.node)
    language: Language = "ja"
    printers: dict[DocumentKind, Printer] = {}
    staff_id: int | None = None
    second_backup_folder: str = ""
    server: str = ""
    """A PostgreSQL URL, never with its password."""

    def printer(self, kind: DocumentKind) -> Printer:
        return self.printers.get(kind, Printer(paper="a4" if kind == "report" else "80mm"))

    def with_printer(self, kind: DocumentKind, printer: Printer) -> "Station":
        return self.model_copy(update={"printers": {**self.printers, kind: printer}})


def data_folder() -> Path:
    """With a server, it still holds this PC's settings, log and backups."""
    given = "" if _server_in_environment() else os.environ.get("PARLOR_DATA")
    return Path(given or user_data_path("Parlor", appauthor=False))


def server_of(folder: Path) -> str:
    """The server that holds the data, or nothing if the folder does."""
    overrides = _server_in_environment() if folder == data_folder() else ""
    return overrides or load_station(folder).server


def _server_in_environment() -> str:
    given = os.environ.get("PARLOR_DATA", "")
    return given if "://" in given else ""


def load_station(folder: Path) -> Station:
    """Preferences are no reason to keep the counter shut, so a bad file gives the defaults."""
    try:
        return Station.model_validate_json((folder / _FILE_NAME).read_bytes())
    except (OSError, ValidationError):
        return Station()


def save_station(folder: Path, station: Station) -> None:
    with suppress(OSError):  # Writing the file will say what is wrong.
        folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / _FILE_NAME) as draft:
        draft.write_text(station.model_dump_json(indent=2), encoding="utf-8")
