"""A backup is a zip file that either database can load, in this release or any later one.

manifest.json     the format, the migrations applied, and each table's columns and row count
tables/NAME.jsonl one JSON array for each row
media/...         uploaded files
secret-key        so that sign-ins and signed links outlive a move
"""

FORMAT = 1
MANIFEST = "manifest.json"
SECRET_KEY = "secret-key"
MEDIA = "media/"


def rows_of(table: str) -> str:
    return f"tables/{table}.jsonl"
