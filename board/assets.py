"""Where the JavaScript, the styles and the data sets are."""

from pathlib import Path

ASSETS = Path(__file__).parents[1] / "assets"
