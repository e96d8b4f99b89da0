"""The entry point behind both `manage.py` and the installed `tabletop` command."""

import os
import sys

from django.core.management import execute_from_command_line

from tabletop.environment import BadSetting


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
    try:
        execute_from_command_line(sys.argv)
    except BadSetting as error:
        sys.exit(str(error))
