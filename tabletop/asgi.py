"""What each of the server's processes loads."""

import gc
import os
from importlib import import_module

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
django.setup(set_prefix=False)

from tabletop.application import Application  # noqa: E402 - needs the models loaded
from tabletop.hosting.workers import stop_with_parent  # noqa: E402

stop_with_parent()
application = Application(jobs=settings.BACKGROUND_JOBS, chores=settings.BACKGROUND_CHORES)

# What is loaded by now lives as long as the process, so no full collection need walk it again.
import_module(settings.ROOT_URLCONF)
gc.freeze()
# One still stops everything for a round or two, and finds little, so make them twenty times rarer.
# The young ones are rarer too, but not so rare that each would hold up a move.
gc.set_threshold(3_000, 3, 150)
