"""Programs that some tests need, which the machine may not have."""

import os

import pytest


def missing(program, advice):
    """Skips the test; in CI, where a skip would hide it for good, fails it."""
    reason = f"{program} isn't installed. {advice}"
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
