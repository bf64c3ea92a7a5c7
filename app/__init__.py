"""The Streamlit app: the frame, the pages and the components. Nothing else imports Streamlit."""
