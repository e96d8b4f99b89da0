import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import encounters.models.fields
import rulesets.engine.dice
import rulesets.lab.tasks


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
                ("has_webhook", models.BooleanField(default=False)),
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
                ("scene_posts", models.JSONField(blank=True, default=dict)),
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
            ],
            options={
                "verbose_name": "table",
            },
        ),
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
                ("description", models.TextField(blank=True, max_length=2000)),
                (
                    "invite_key",
                    models.CharField(
                        default=encounters.models.fields.new_key,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("default_options", models.JSONField(blank=True, default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Unsubscribed",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Arena",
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
                        max_length=60, validators=[encounters.models.fields.validate_one_line]
                    ),
                ),
                ("options", models.JSONField(blank=True, default=dict)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="arenas",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
                "default_permissions": (),
            },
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
            name="Npc",
            fields=[],
            options={
                "verbose_name": "NPC",
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("encounters.character",),
        ),
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "encounter",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="encounters.encounter",
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("rings_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("skips_absent", models.BooleanField(default=False)),
                ("skipped", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Hunt",
            fields=[],
            options={
                "verbose_name": "hunt",
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("encounters.encounter",),
        ),
        migrations.AddField(
            model_name="encounter",
            name="group",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="encounters",
                to="encounters.group",
            ),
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
            name="Monster",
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
                ("description", models.TextField(blank=True, max_length=1000)),
                ("sheet", models.JSONField(default=dict)),
                (
                    "notes",
                    models.TextField(
                        blank=True,
                        help_text="Players never see these.",
                        max_length=10000,
                        verbose_name="private notes",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        help_text="The group's GMs can read it, notes and all, use it and copy it.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="bestiary",
                        to="encounters.group",
                        verbose_name="shared with",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="monsters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Notification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("challenge", "Challenge"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("rematch", "Rematch"),
                            ("referee", "Referee"),
                            ("offer", "Offer"),
                            ("nudge", "Nudge"),
                            ("reminder", "Reminder"),
                            ("late", "Late"),
                            ("kept_waiting", "Kept Waiting"),
                            ("skipped", "Skipped"),
                            ("result", "Result"),
                        ],
                        max_length=12,
                    ),
                ),
                ("text", models.TextField()),
                ("asked_since", models.PositiveIntegerField()),
                ("is_read", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notifications",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notifications",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("tries", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("asked_since", models.PositiveIntegerField(default=0)),
                ("address", models.EmailField(blank=True, max_length=254)),
                ("subject", models.TextField(blank=True)),
                ("body", models.TextField(blank=True)),
                (
                    "encounter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "notification",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="encounters.notification",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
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
                ("guest_key", models.CharField(blank=True, max_length=32)),
                ("speaker", models.CharField(max_length=150)),
                (
                    "voice",
                    models.CharField(
                        choices=[
                            ("character", "In character"),
                            ("narrator", "Narrator"),
                            ("ooc", "Out of character"),
                        ],
                        default="character",
                        max_length=10,
                    ),
                ),
                ("text", models.TextField()),
                ("edited_at", models.DateTimeField(blank=True, null=True)),
                ("is_hidden", models.BooleanField(default=False, verbose_name="hidden")),
                (
                    "hidden_by",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("author", "its author"),
                            ("gm", "the GM"),
                            ("operator", "the site's operator"),
                        ],
                        max_length=10,
                    ),
                ),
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
            name="PreparedInterrupt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("species", models.CharField(blank=True, max_length=40)),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        max_length=44,
                        validators=[encounters.models.fields.validate_one_line],
                        verbose_name="name at the table",
                    ),
                ),
                ("sheet", models.JSONField(blank=True, default=dict)),
                ("notes", models.TextField(blank=True)),
                ("announcement", models.TextField(max_length=2000)),
                (
                    "round",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="at round",
                    ),
                ),
                (
                    "below",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="or below this % of HP",
                    ),
                ),
                (
                    "subject",
                    models.CharField(blank=True, max_length=44, verbose_name="which monster"),
                ),
                (
                    "roll_bonus",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="bonus to rolls",
                    ),
                ),
                (
                    "damage_bonus",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="bonus to damage",
                    ),
                ),
                (
                    "attack",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "No attack"),
                            ("single", "One hunter, by enmity"),
                            ("aoe", "An AOE"),
                        ],
                        max_length=6,
                        verbose_name="attack out of turn",
                    ),
                ),
                (
                    "debuff",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("poison", "Poison"),
                            ("bleed", "Bleed"),
                            ("petrifaction", "Petrifaction"),
                            ("blind", "Blind"),
                            ("vulnerability", "Vulnerability"),
                            ("paralysis", "Paralysis"),
                        ],
                        max_length=20,
                        verbose_name="carrying",
                    ),
                ),
                (
                    "hunt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="interrupts",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "monster",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="encounters.monster",
                    ),
                ),
            ],
            options={
                "verbose_name": "prepared interrupt",
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Quarry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("species", models.CharField(blank=True, max_length=40)),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        max_length=44,
                        validators=[encounters.models.fields.validate_one_line],
                        verbose_name="name at the table",
                    ),
                ),
                ("sheet", models.JSONField(blank=True, default=dict)),
                ("notes", models.TextField(blank=True)),
                (
                    "hp",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="fixed HP",
                    ),
                ),
                (
                    "hunt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quarries",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "monster",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="encounters.monster",
                    ),
                ),
            ],
            options={
                "verbose_name": "monster",
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=encounters.models.fields.new_key,
                        editable=False,
                        max_length=64,
                        unique=True,
                    ),
                ),
                ("is_estimate", models.BooleanField(default=False)),
                ("owner", models.CharField(db_index=True, max_length=50)),
                ("task", encounters.models.fields.StructField(shape="rulesets.lab.tasks.Task")),
                ("most_seconds", models.PositiveSmallIntegerField()),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                (
                    "findings",
                    encounters.models.fields.StructField(
                        default=rulesets.lab.tasks.Findings, shape="rulesets.lab.tasks.Findings"
                    ),
                ),
                ("seconds", models.FloatField(default=0)),
                ("host", models.CharField(blank=True, max_length=255)),
                ("claims", models.PositiveIntegerField(default=0)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("stage", "running")),
                        fields=("host",),
                        name="one_run_a_host",
                    )
                ],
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
                ("sheet", models.JSONField(blank=True, null=True)),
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
        migrations.CreateModel(
            name="Loan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest_key", models.CharField(blank=True, max_length=32)),
                (
                    "character",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="encounters.character",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="loan",
                        to="encounters.seat",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("tries", models.PositiveIntegerField(default=0)),
                ("discord_id", models.CharField(blank=True, max_length=20)),
                ("token", models.CharField(blank=True, max_length=200)),
                ("thread_id", models.CharField(blank=True, max_length=20)),
                ("set_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("trouble", models.CharField(blank=True, max_length=200)),
                (
                    "encounter",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="encounters.encounter",
                    ),
                ),
                (
                    "group",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="encounters.group",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Bulletin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "encounter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bulletins",
                        to="encounters.webhook",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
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
                condition=models.Q(("visibility", "public")), fields=["-id"], name="public"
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
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "commanded")),
                fields=["encounter", "sequence"],
                name="commands",
            ),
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
