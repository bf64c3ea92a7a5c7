import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def _refuse_skip(report):
    """With MSELAB_NO_SKIPS set, a skip fails. NIST's data is no tool that CI could install."""
    if report.skipped and os.environ.get("MSELAB_NO_SKIPS") and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2]
        if "MSELAB_NIST" not in reason:
            report.outcome, report.longrepr = "failed", f"MSELAB_NO_SKIPS is set. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))
