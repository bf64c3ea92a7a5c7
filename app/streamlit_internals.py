"""Every use of what Streamlit does not document, in Python. Check each one on an upgrade.

assets/page/streamlit.js does the same job in the browser.
"""

from typing import Any

from streamlit import net_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.runtime.uploaded_file_manager import UploadedFile

__all__ = ["UploadedFile", "drop_expired_sessions", "drop_upload", "never_look_up_addresses"]


def drop_upload(file: UploadedFile) -> None:
    """Free an uploaded file, which Streamlit would hold until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    file.close()


def drop_expired_sessions() -> None:
    """Streamlit lets go of a session that has timed out only when another one disconnects."""
    if runtime.exists():
        sessions: Any = runtime.get_instance()._session_mgr
        with sessions._storage_lock:
            expired = sessions._session_storage._cache.expire()
        for _, stored in expired:  # Streamlit's main loop still refers to the last one
            stored.session.shutdown()
            stored.session._session_state = SessionState()


def never_look_up_addresses() -> None:
    """Streamlit asks other hosts for this machine's addresses when it meets an unknown Origin."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
