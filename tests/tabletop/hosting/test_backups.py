import json
import shlex
import shutil
import sqlite3
import stat
import subprocess
import sys
import threading
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Group
from django.core.management import CommandError
from django.db import connection, models
from django.test.utils import isolate_apps

from tabletop.hosting.backups import restoring, schema, writing
from tests import released
from tests.servers import environment, manage

RELEASED = released.HERE / "0.1.0" / "site.zip"

POPULATE = """
from allauth.socialaccount.models import SocialAccount
for name in ["Ana", "Élodie 勇者"]:
    user = User.objects.create_user(name)
    SocialAccount.objects.create(user=user, provider="discord", uid=name, extra_data={"a": [1.5]})
"""
EVERYTHING = """
import json
import msgspec
from django.apps import apps
def as_text(value): return msgspec.json.encode(value).decode()
CacheEntry.objects.all().delete()  # Rate counts are left out on purpose.
for model in apps.get_models(include_auto_created=True):
    rows = list(model._base_manager.order_by("pk").values())
    print(model, json.dumps(rows, sort_keys=True, default=as_text, ensure_ascii=False))
"""
FIGHT = """
from django.conf import settings
from tests import tables
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
tables.play_out(*tables.duel(), most_moves=3)
tables.play_out(*tables.hunt(), most_moves=3)
from encounters.actions import house_rules, rulebooks
from tests import library
ana = User.objects.get(username="Ana")
book = library.kept(ana)
tables.duel(book.key, {"rank": 5})
house_rules.create(ana, ana, book.current.system, {"blows": 3}, name="Long nights")
rulebooks.publish(ana, book, library.edited("most: 5", "most: 3"), "Rank counted too much.")
from builder.actions import drafts
sheet = {"zeal": {"most": "broken"}, "aim": {}}  # whose order counts
drafts.start(ana, book, drafts.draft_of(book).data | {"sheet": sheet})
"""


def shell(code, env):
    return manage("shell", "-v0", "-c", code, env=env).stdout


@pytest.fixture
def env(data):
    shell(POPULATE, environment(data))
    return environment(data)


@pytest.mark.own_database
def test_a_site_moves_to_postgresql_and_back_unchanged(env, data, postgres, tmp_path):
    (data / "media/portraits").mkdir(parents=True)
    (data / "media/portraits/ana.png").write_bytes(b"\x89PNG")
    before = shell(FIGHT + EVERYTHING, env)
    backup = tmp_path / "site.zip"
    on_postgres = environment(tmp_path / "second", DATABASE_URL=postgres.new_database())
    on_sqlite = environment(tmp_path / "third")

    for source, target in [(env, on_postgres), (on_postgres, on_sqlite)]:
        manage("backup", backup, env=source)
        manage("restore", backup, env=target)
        assert shell(EVERYTHING, target).splitlines() == before.splitlines()

    assert "Élodie" in before
    assert "A hunt" in before
    assert all(kept in before for kept in ("Long nights", "Rank counted", '"left_at_id": 1'))
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    for name in ["secret-key", "media/portraits/ana.png"]:
        assert (tmp_path / "third" / name).read_bytes() == (data / name).read_bytes()
    newest = "print(User.objects.create_user('Cy').pk == User.objects.count())"
    assert shell(newest, on_postgres) == "True\n"


@pytest.mark.own_database
def test_a_backup_during_play_is_one_instant(data, tmp_path):
    """Each write adds a row to two tables, so a backup that mixed instants would be uneven."""
    stopping = threading.Event()

    def play():
        with closing(sqlite3.connect(data / "tabletop.sqlite3")) as link:
            while not stopping.wait(0.0005):
                with link:
                    link.execute("INSERT INTO auth_group (name) VALUES (?)", [uuid4().hex])
                    link.execute(
                        "INSERT INTO django_session VALUES (?, '', '2099-01-01 00:00:00')",
                        [uuid4().hex],
                    )

    player = threading.Thread(target=play)
    player.start()
    try:
        manage("backup", tmp_path / "site.zip", env=environment(data))
    finally:
        stopping.set()
        player.join()

    with ZipFile(tmp_path / "site.zip") as archive:
        tables = json.loads(archive.read("manifest.json"))["tables"]
    assert tables["auth_group"]["rows"] == tables["django_session"]["rows"] > 0


@pytest.mark.own_database
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_site_in_use_is_replaced_only_on_request_and_only_whole(env, tmp_path, request, database):
    backup, broken = tmp_path / "site.zip", tmp_path / "broken.zip"
    manage("backup", backup, env=env)
    if database == "postgresql":
        env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        manage("restore", backup, env=env)
    shell("User.objects.create_user('Newcomer')", env)
    with ZipFile(backup) as whole, ZipFile(broken, "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, b"" if "socialaccount" in name else whole.read(name))

    assert "--replace" in manage("restore", backup, env=env, check=False).stderr
    assert "0 of the 2 rows" in manage("restore", broken, "--replace", env=env, check=False).stderr
    assert "Newcomer" in shell(EVERYTHING, env)
    assert "before-restore" in manage("restore", backup, "--replace", env=env).stdout
    assert "Newcomer" not in shell(EVERYTHING, env)


@pytest.mark.own_database
def test_the_wrong_file_is_named_and_nothing_is_overwritten(data, tmp_path):
    env, backup = environment(data), tmp_path / "site.zip"
    manage("backup", backup, env=env)
    backup.write_bytes(backup.read_bytes()[:-100])

    for arguments, reason in [
        (["restore", backup], "cut short"),
        (["restore", tmp_path / "absent.zip"], "No such file"),
        (["backup", data / "tabletop.sqlite3"], "isn't a backup"),
    ]:
        assert reason in manage(*arguments, env=env, check=False).stderr
    nowhere = environment(tmp_path / "mistyped")
    assert "no site" in manage("backup", tmp_path / "new.zip", env=nowhere, check=False).stderr


@pytest.fixture
def unpacked(tmp_path):
    shutil.unpack_archive(RELEASED, tmp_path / "site")
    return tmp_path / "site"


def test_a_backup_that_was_unpacked_can_be_zipped_again_as_its_message_says(unpacked):
    with_its_folder = shutil.make_archive(unpacked, "zip", unpacked.parent, unpacked.name)
    for path, cause in (unpacked, "is a folder"), (Path(with_its_folder), "has a folder round"):
        with pytest.raises(CommandError, match=cause) as refusal, restoring.opened(path):
            pass
    advice = str(refusal.value).split("`")[1].replace("python3", shlex.quote(sys.executable))
    subprocess.run(advice, shell=True, cwd=unpacked, check=True)
    with restoring.opened(unpacked.parent / "backup.zip") as (_, manifest):
        assert manifest.tables["accounts_user"].rows == 27


def test_a_backup_with_a_password_says_so(tmp_path):
    with ZipFile(tmp_path / "site.zip", "w") as archive:
        archive.writestr("manifest.json", "scrambled")
        archive.getinfo("manifest.json").flag_bits |= 1  # as zipfile can't encrypt
    with pytest.raises(CommandError, match="password"), restoring.opened(tmp_path / "site.zip"):
        pass


def test_rows_may_have_blank_lines_between_them_but_nothing_else(db, tmp_path):
    def fill(text):
        with ZipFile(tmp_path / "rows.zip", "w") as archive:
            archive.writestr("tables/auth_group.jsonl", text)
            restoring._fill_table(archive, schema.Table(Group), restoring.Contents(["name"], 2))

    with pytest.raises(CommandError, match=r"auth_group\.jsonl is damaged"):
        fill('["Ana"],\n["Bo"]')
    fill('["Ana"]\r\n \r\n["Bo"]\r\n\r\n')
    assert Group.objects.count() == 2


@isolate_apps("tabletop.hosting")
def test_every_kind_of_column_comes_back_as_it_was(transactional_db, tmp_path):
    samples = [
        (models.DateTimeField(null=True), datetime(2026, 3, 29, 1, 2, 3, 456789, tzinfo=UTC)),
        (models.DateField(null=True), date(2026, 3, 29)),
        (models.DurationField(null=True), timedelta(days=14, microseconds=1)),
        (models.BinaryField(null=True), b"\0\xff"),
        (models.UUIDField(null=True), uuid4()),
        (models.BooleanField(null=True), False),
        (models.DecimalField(null=True, max_digits=5, decimal_places=2), Decimal("1.10")),
        (models.FloatField(null=True), 0.1),
        (models.JSONField(null=True), {"said": "100% 'é'", "big": 2**70, "none": None}),
        (models.JSONField(null=True), 7),
        (models.TextField(null=True), "two\r\nlines\N{LINE SEPARATOR}\N{GAME DIE}"),
    ]
    fields = {f"field{number}": field for number, (field, _) in enumerate(samples)}
    model = type("Sample", (models.Model,), fields | {"__module__": "tabletop.hosting.models"})
    with connection.schema_editor() as editor:
        editor.create_model(model)
    try:
        model.objects.bulk_create([model(1, *(value for _, value in samples)), model(2)])
        before = list(model.objects.order_by("pk").values())
        with ZipFile(tmp_path / "rows.zip", "w") as archive:
            contents = writing._write_table(archive, schema.Table(model))
            model.objects.all().delete()
            restoring._fill_table(archive, schema.Table(model), restoring.Contents(**contents))
        assert list(model.objects.order_by("pk").values()) == before
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(model)
