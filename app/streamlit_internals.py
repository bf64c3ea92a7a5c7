"""What Streamlit does not document, in Python. docs/design.md says what to check on an upgrade.

assets/page/streamlit.js does the same job in the browser.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from streamlit import config, net_util, runtime
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime import app_session
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.state import SessionState
from streamlit.runtime.uploaded_file_manager import UploadedFile

__all__ = ["UploadedFile"]


def session_id() -> str:
    """Empty outside a visitor's run."""
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def is_connected(session: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(session)


def later_rerun(still_wanted: Callable[[], bool] = lambda: True) -> Callable[[], None]:
    """A function for any thread, which runs the calling fragment or page again if it is idle.

    A busy page is left alone, since a rerun could cut short the press that it is handling.
    """
    session, fragment = session_id(), ThreadState.get().fragment_id or ""

    def rerun() -> None:
        found: Any = runtime.get_instance()._session_mgr.get_active_session_info(session)
        if found and found.session._scriptrunner is None and still_wanted():
            state = ClientState(fragment_id=fragment, is_auto_rerun=True)
            state.MergeFrom(found.session._client_state)
            found.session.request_rerun(state)

    def request() -> None:
        runtime.get_instance()._get_async_objs().eventloop.call_soon_threadsafe(rerun)

    return request


def remember_theme() -> None:
    """Streamlit works the theme out for every run, at a third of the cost of a short one."""
    work_out = inspect.unwrap(app_session._populate_theme_msg)
    known: dict[str, tuple[object, Any]] = {}  # by section, the settings and what they gave

    @wraps(work_out)
    def populate(theme: Any, section: str = "theme") -> None:
        settings, found = known.get(section, (None, None))
        if found is None or settings is not config._config_options:
            work_out(found := type(theme)(), section)
            known[section] = config._config_options, found
        if found.ByteSize():
            theme.MergeFrom(found)

    app_session._populate_theme_msg = populate  # type: ignore[assignment]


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
