"""Page set-up. `streamlit run streamlit_app.py` starts here."""

import streamlit as st

from app import frame

st.set_option("client.showErrorDetails", "none")  # Community Cloud overrides config.toml
st.set_page_config(layout="wide", page_icon=frame.ICON, initial_sidebar_state=232)
frame.draw()
