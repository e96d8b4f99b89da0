import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import encounters.models.fields
import rulesets.engine.dice


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=encounters.models.fields.new_code,
                        editable=False,
                        max_length=10,
                        unique=True,
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=60, validators=[encounters.models.fields.validate_one_line]
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=40, validators=[encounters.models.fields.validate_one_line]
                    ),
                ),
                (
                    "ruleset",
                    models.CharField(
                        choices=encounters.models.fields.ruleset_choices,
                        max_length=30,
                        verbose_name="system",
                    ),
                ),
                ("sheet", models.JSONField(blank=True, default=dict)),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("crimson", "Crimson"),
                            ("azure", "Azure"),
                            ("moss", "Moss"),
                            ("amber", "Amber"),
                            ("violet", "Violet"),
                            ("teal", "Teal"),
                            ("rose", "Rose"),
                            ("slate", "Slate"),
                        ],
                        default="crimson",
                        max_length=10,
                    ),
                ),
                ("portrait", models.FileField(blank=True, db_index=True, upload_to="portraits/")),
                ("is_npc", models.BooleanField(default=False, verbose_name="NPC")),
                ("is_retired", models.BooleanField(default=False, verbose_name="retired")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=encounters.models.fields.new_code,
                        editable=False,
                        max_length=10,
                        unique=True,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("called_off", "Called Off"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "title",
                    models.CharField(
                        max_length=100, validators=[encounters.models.fields.validate_one_line]
                    ),
                ),
                (
                    "ruleset",
                    models.CharField(
                        choices=encounters.models.fields.ruleset_choices,
                        max_length=30,
                        verbose_name="system",
                    ),
                ),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                ("options", models.JSONField(blank=True, default=dict)),
                (
                    "stakes",
                    models.CharField(
                        blank=True,
                        max_length=300,
                        validators=[encounters.models.fields.validate_one_line],
                    ),
                ),
                (
                    "time_limit",
                    models.DurationField(
                        blank=True,
                        choices=[
                            (None, "No limit"),
                            (datetime.timedelta(seconds=30), "30 seconds"),
                            (datetime.timedelta(seconds=120), "2 minutes"),
                            (datetime.timedelta(seconds=600), "10 minutes"),
                            (datetime.timedelta(seconds=3600), "1 hour"),
                            (datetime.timedelta(days=1), "1 day"),
                            (datetime.timedelta(days=3), "3 days"),
                            (datetime.timedelta(days=7), "1 week"),
                            (datetime.timedelta(days=14), "2 weeks"),
                        ],
                        null=True,
                    ),
                ),
                ("waits_for_scenes", models.BooleanField(default=False)),
                ("typed_rolls", models.BooleanField(default=False)),
                ("is_trial", models.BooleanField(default=False)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("private", "Private: only those at the table"),
                            ("group", "Members: anyone in the group"),
                            ("unlisted", "Unlisted: anyone with the link"),
                            ("public", "Public: listed for everyone"),
                        ],
                        default="private",
                        max_length=10,
                    ),
                ),
                (
                    "share_key",
                    models.CharField(
                        default=encounters.models.fields.new_key,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "invite_key",
                    models.CharField(
                        default=encounters.models.fields.new_key,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "fight",
                    encounters.models.fields.StructField(
                        null=True, shape="rulesets.engine.runner.Fight"
                    ),
                ),
                (
                    "cards",
                    encounters.models.fields.StructField(
                        default=list, shape="rulesets.engine.log.Cards"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=rulesets.engine.dice.new_secret, editable=False, max_length=32
                    ),
                ),
                ("prompt", models.PositiveIntegerField(default=0)),
                ("place", models.CharField(blank=True, max_length=20)),
                ("asked_since", models.PositiveIntegerField(default=0)),
                ("round", models.PositiveIntegerField(default=0)),
                (
                    "result",
                    encounters.models.fields.StructField(
                        null=True, shape="rulesets.engine.contract.Result"
                    ),
                ),
                ("is_paused", models.BooleanField(default=False)),
                (
                    "scene",
                    encounters.models.fields.StructField(
                        null=True, shape="rulesets.engine.log.Scene"
                    ),
                ),
                ("owed_scenes", models.JSONField(blank=True, default=list)),
                ("autoplay_is_due", models.BooleanField(default=False)),
                ("length", models.PositiveIntegerField(default=0)),
                ("undone", models.JSONField(blank=True, default=list)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("rewritten", models.PositiveIntegerField(default=0)),
                (
                    "co_gms",
                    models.ManyToManyField(
                        blank=True, related_name="tables_co_run", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "gm",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tables_run",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "invited",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="challenges",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="encounters",
                        to="encounters.group",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_gm", models.BooleanField(default=False, verbose_name="GM")),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="encounters.group",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="group",
            name="members",
            field=models.ManyToManyField(
                related_name="tabletop_groups",
                through="encounters.Membership",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="posts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="encounters.encounter",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("round", models.PositiveIntegerField()),
                (
                    "record",
                    encounters.models.fields.StructField(shape="rulesets.engine.log.Record"),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "checkpoint",
                    encounters.models.fields.StructField(
                        null=True, shape="rulesets.engine.runner.Fight"
                    ),
                ),
                ("is_automatic", models.BooleanField(default=False)),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "post",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entry",
                        to="encounters.post",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["sequence"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=44)),
                ("sheet", models.JSONField(blank=True, default=dict)),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("crimson", "Crimson"),
                            ("azure", "Azure"),
                            ("moss", "Moss"),
                            ("amber", "Amber"),
                            ("violet", "Violet"),
                            ("teal", "Teal"),
                            ("rose", "Rose"),
                            ("slate", "Slate"),
                        ],
                        default="slate",
                        max_length=10,
                    ),
                ),
                (
                    "holder",
                    models.CharField(
                        choices=[
                            ("account", "Account"),
                            ("guest", "Guest"),
                            ("bot", "Bot"),
                            ("gm", "GM"),
                        ],
                        max_length=10,
                    ),
                ),
                ("guest_key", models.CharField(blank=True, db_index=True, max_length=32)),
                ("bot", models.CharField(blank=True, max_length=20)),
                ("is_ready", models.BooleanField(default=False)),
                ("accepts_death", models.BooleanField(default=False)),
                ("in_fight", models.BooleanField(default=False)),
                ("is_awaited", models.BooleanField(default=False)),
                ("orders", models.JSONField(blank=True, default=dict)),
                ("offers", models.JSONField(blank=True, default=dict)),
                ("notice", models.CharField(blank=True, max_length=200)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("won", "Won"), ("lost", "Lost"), ("drew", "Drew")],
                        max_length=4,
                    ),
                ),
                ("is_dead", models.BooleanField(default=False)),
                ("mark", models.CharField(blank=True, max_length=40)),
                (
                    "character",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="encounters.character",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Seal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.CharField(max_length=20)),
                (
                    "answer",
                    encounters.models.fields.StructField(shape="rulesets.engine.log.Answer"),
                ),
                ("sealed_by", models.CharField(blank=True, max_length=40)),
                ("changes", models.PositiveSmallIntegerField(default=0)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seals",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seals",
                        to="encounters.seat",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="encounter",
            index=models.Index(
                condition=models.Q(("is_trial", True)), fields=["updated_at"], name="trials"
            ),
        ),
        migrations.AddIndex(
            model_name="encounter",
            index=models.Index(
                condition=models.Q(("visibility", "public")), fields=["-created_at"], name="public"
            ),
        ),
        migrations.AddIndex(
            model_name="encounter",
            index=models.Index(
                condition=models.Q(("autoplay_is_due", True)),
                fields=["updated_at"],
                name="autoplay_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("group", "user"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("encounter", "sequence"), name="one_entry_a_sequence"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("encounter", "name"), name="one_seat_name"),
        ),
        migrations.AddConstraint(
            model_name="seal",
            constraint=models.UniqueConstraint(fields=("seat", "place"), name="one_seal"),
        ),
    ]
