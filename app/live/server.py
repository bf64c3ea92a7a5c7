"""This server's store of rooms."""

import os
from functools import cache

import platformdirs
import streamlit as st

from rooms.store import Store

DATABASE_VARIABLE = "MSELAB_DATABASE_URL"


@cache
def store() -> Store:
    st.secrets.load_if_toml_exists()  # which puts its top-level secrets in the environment
    file = platformdirs.user_data_path("mselab", appauthor=False) / "rooms.sqlite3"
    return Store(os.environ.get(DATABASE_VARIABLE) or f"sqlite:///{file}")
