"""The learner's own work: download it, bring it back, or clear it."""

import re
from dataclasses import dataclass
from functools import partial

import streamlit as st

from board import _
from course import Lesson, hand_in
from metrics import InputError

from . import buttons, catalogue, session

KINDS = ("board", "aside", "practice", "variant")  # the entries that these need, besides answers


@dataclass
class Restored:
    """What became of the last file that the learner opened."""

    file_id: str = ""
    message: str = ""


def download(activity: Lesson | None = None) -> None:
    """All the learner's work, or only an activity's.

    One press takes the name and makes the file, so the file can't hold an earlier name.
    """
    if not session.browser().has_reported(*KINDS):
        return
    with st.form("download", border=False):
        st.text_input(_("Your name"), max_chars=hand_in.MAX_NAME, key="name", autocomplete="off")
        if activity:
            label, most = _("Your student id, if you have one"), hand_in.MAX_STUDENT_ID
            st.text_input(label, max_chars=most, key="student-id", autocomplete="off")
        send, look = partial(_send_file, activity), "primary" if activity else "secondary"
        buttons.submit(_("Download my work"), "download-work", send, type=look)
    if problem := session.visit().complaints.get("name"):
        st.warning(problem)
    st.caption(
        _(
            "Your work is kept only in this browser. Safari may clear it after seven days "
            "without a visit, so keep a file of it."
        )
    )


def _send_file(activity: Lesson | None) -> None:
    visit = session.visit()
    visit.complaints.clear()
    work = hand_in.Work.saved(session.widget("name"), visit.browser.storage.entries)
    if not work.name:
        visit.complaints["name"] = _("Type your name first, so that the file says whose it is.")
        return
    work = work.only(activity).signed(session.widget("student-id")) if activity else work.signed("")
    words = re.findall(r"\w+", f"{work.name} {activity.name[:30] if activity else ''}")
    stem = "-".join(["mse-lab", *words])
    visit.browser.download(f"{stem}.json", hand_in.write(work).decode())


def restore() -> None:
    browser = session.browser()
    label = _("**Bring your work from another computer**")
    most = hand_in.MAX_MEGABYTES + 1  # Streamlit's megabyte is smaller than ours
    file = st.file_uploader(label, key="restore", max_upload_size=most)
    restored = session.own(Restored)
    if file and file.file_id != restored.file_id:  # not a callback, which a rerun can cut short
        restored.message, restored.file_id = _merge(file.getvalue()), file.file_id
        st.rerun()
    message = restored.message if file else ""
    try:
        for _name, size in browser.chosen_files:  # the uploader refuses a large one in silence
            hand_in.check_size(size)
    except InputError as error:
        message = _not_opened(error)
    if message:
        st.info(message)


def _merge(content: bytes) -> str:
    storage = session.browser().storage
    try:
        work = hand_in.read(content)
    except InputError as error:
        return _not_opened(error)
    found = (catalogue.saved_variant(*named) for named in work.variants.items())
    variants = {one.key: one.for_learner(work.entries) for one in found if one}
    for key, edit in work.restore(catalogue.course(), storage.entries, variants).items():
        storage.edit(key, edit)
    return _("Your work is restored, alongside what was here.")


def _not_opened(error: InputError) -> str:
    return _("That file was not opened. {reason}", reason=str(error))


def start_over() -> None:
    st.markdown(_("**Sharing this computer?**"))
    buttons.panel("start-over", _("Start over"), _confirm)


def _confirm() -> None:
    st.markdown(
        _(
            "This clears every answer, edit and upload, and any activity that you have built. "
            "To keep your work, download it first."
        )
    )
    if st.button(_("Clear everything"), type="primary"):
        session.forget()
        session.browser().start_over()
        st.rerun()
