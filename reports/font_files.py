"""Where the bundled typeface is. The window uses it too, without importing ReportLab."""

from pathlib import Path


def font_file(bold: bool) -> Path:
    return Path(__file__).parent / "fonts" / f"NotoSansJP-{'Bold' if bold else 'Regular'}.ttf"
