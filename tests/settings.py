"""The site's settings, on data of this process's own so that runs side by side never meet."""

import atexit
import os
import secrets
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("TABLETOP_")]:
    if not name.startswith("TABLETOP_TEST_"):
        del os.environ[name]
os.environ["TABLETOP_DATA"] = tempfile.mkdtemp(prefix="tabletop-test-")
atexit.register(shutil.rmtree, os.environ["TABLETOP_DATA"], ignore_errors=True)

from tabletop.settings import *  # noqa: E402, F403
from tabletop.settings import DATA_DIR, DATABASES  # noqa: E402

_database = DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    # A file, since threads race for real only there. It needn't outlive a power cut.
    _database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    _database["TEST"] = {"NAME": f"test_tabletop_{secrets.token_hex(4)}"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or each test's client would list every static file anew.

DISCORD_API = ""  # No test can reach Discord. Those that post set up a stand-in.
