"""Column values as JSON that means the same to SQLite and to PostgreSQL.

Rows pass by the models, so no `save`, signal or `auto_now` alters them, and a JSON column stays
the text that it was.
"""

import base64
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import connection

MICROSECOND = timedelta(microseconds=1)


def dump(value: Any, kind: str) -> Any:
    if value is None:
        return None
    match kind:
        case "DateTimeField":
            return (value if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()
        case "DurationField":
            return value // MICROSECOND if isinstance(value, timedelta) else value
        case "BinaryField":
            return base64.b64encode(value).decode()
        case "UUIDField":
            return UUID(str(value)).hex
        case "BooleanField":
            return bool(value)
        case "DateField" | "TimeField" | "DecimalField" | "GenericIPAddressField" | "JSONField":
            return str(value)
    return value


def load(value: Any, kind: str) -> Any:
    if value is None:
        return None
    match kind:
        case "DateTimeField":
            return connection.ops.adapt_datetimefield_value(datetime.fromisoformat(value))
        case "DurationField" if connection.features.has_native_duration_field:
            return value * MICROSECOND
        case "BinaryField":
            return base64.b64decode(value)
    return value
