"""A pytest plugin that draws each test's dice, bots' picks, lots and codes from one seed.

CI has the same seed every time. Any other run has a new one, which a failure names.
"""

import os
import secrets
from random import Random, SystemRandom
from types import SimpleNamespace

import pytest

from rulesets.engine import dice

# In the environment, where the workers of a parallel run find it.
SEED = os.environ.setdefault(
    "TABLETOP_TEST_SEED", "0" if os.environ.get("CI") == "true" else secrets.token_hex(4)
)

# Apart, so that drawing one more page, with its tokens, changes no fight.
_play, _tokens = Random(), Random()


def start_afresh(name):
    """So that what is drawn next doesn't depend on which tests ran before."""
    _play.seed(f"{SEED} play {name}")
    _tokens.seed(f"{SEED} tokens {name}")


def pytest_configure(config):
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    patch.setattr(dice, "secrets", SimpleNamespace(token_hex=lambda n: _play.randbytes(n).hex()))
    for method in ("random", "getrandbits", "randbytes"):
        patch.setattr(SystemRandom, method, getattr(_play, method))
    patch.setattr(secrets, "token_bytes", lambda nbytes=None: _tokens.randbytes(nbytes or 32))
    patch.setattr(secrets, "choice", _tokens.choice)


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    start_afresh(f"{request.node.nodeid} {fixturedef.baseid} {fixturedef.argname}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    start_afresh(item.nodeid)


def pytest_terminal_summary(terminalreporter, exitstatus):
    if exitstatus == pytest.ExitCode.TESTS_FAILED:
        terminalreporter.write_line(f"For the same dice again, set TABLETOP_TEST_SEED={SEED}")
