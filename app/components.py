"""Components whose code is served as files, so that a rerun does not send it again."""

import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from board.assets import ASSETS

# Relative addresses keep the app working under a path prefix.
_LOADER = """
const address = (path) => new URL(path, document.baseURI).href;
const loading = import(address("{module}"));
export default async (component) =>
  (await loading).default({{ ...component, data: component.data?.[0] }}, address("{plotly}"));
"""


@cache
def component(module: str) -> Any:
    """The component whose renderer is that file of `assets`. Call it during a script run."""
    code = b"".join(path.read_bytes() for path in sorted(ASSETS.glob("*/*.[jc]s*")))
    # A version in each address means that no browser runs a stale copy.
    ours = declare_component(hashlib.sha256(code).hexdigest()[:10], path=ASSETS)
    theirs = declare_component(
        f"plotly-{plotly.__version__}", path=str(files("plotly") / "package_data")
    )
    loader = _LOADER.format(
        module=f"component/{ours.name}/{module}", plotly=f"component/{theirs.name}/plotly.min.js"
    )
    name = f"mselab_{Path(module).parent.name}"
    mount = st.components.v2.component(name, js=loader, isolate_styles=False)
    # In a list, since Streamlit would test each value of a dictionary for being a data frame.
    return lambda data=None, **options: mount(data=[data], **options)


def styles(*files: str) -> str:
    """Those style sheets of `assets`, ready for `st.html`."""
    return (
        f"<style>{''.join((ASSETS / file).read_text(encoding='utf-8') for file in files)}</style>"
    )
