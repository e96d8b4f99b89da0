import os
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

# A busy machine is no reason to fail, and CI tries the same examples every time.
hypothesis_settings.register_profile(
    "tabletop",
    deadline=None,
    derandomize=os.environ.get("CI") == "true",
    suppress_health_check=["too_slow"],
)
hypothesis_settings.load_profile("tabletop")

BROWSER_TESTS = Path(__file__).parent / "browser"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(BROWSER_TESTS):
            item.add_marker(pytest.mark.browser)
