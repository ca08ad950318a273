import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rosters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Battle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("title", models.CharField(max_length=200)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("start", models.TextField(help_text="The state before the first entry, as JSON.")),
                ("app_dice", models.BooleanField(default=True)),
                ("best_reroll", models.BooleanField(default=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("live", "In progress"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="live",
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("state", models.TextField()),
                ("head", models.TextField(default="{}", help_text="A ``records.Head``, as JSON.")),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="battles",
                        to="rosters.group",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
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
                ("version", models.PositiveIntegerField()),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("command", "Action"),
                            ("pending", "Action under way"),
                            ("cancel", "Action cancelled"),
                            ("undo", "Went back"),
                            ("redo", "Went forward again"),
                            ("settings", "Dice settings changed"),
                            ("sharing", "Sharing of devices changed"),
                            ("hand-over", "Device handed to the alien player"),
                            ("finish", "Result recorded"),
                            ("abandon", "Battle abandoned"),
                            ("reopen", "Battle reopened"),
                        ],
                        max_length=10,
                    ),
                ),
                ("command", models.TextField(blank=True)),
                ("answers", models.TextField(default="[]")),
                ("events", models.TextField(default="[]")),
                ("overruled", models.TextField(default="[]")),
                (
                    "target",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The command that an undo or redo leaves as the last.",
                        null=True,
                    ),
                ),
                (
                    "snapshot",
                    models.TextField(
                        blank=True,
                        help_text="Now and then, the state after a command, to keep undo quick.",
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rosters.player",
                    ),
                ),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="battles.battle",
                    ),
                ),
            ],
            options={
                "ordering": ["version"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("battle", "version"), name="one_entry_per_version"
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
                ("side", models.CharField(max_length=40)),
                (
                    "shared",
                    models.BooleanField(
                        default=False,
                        help_text="Its holder may also play it on the other players' devices.",
                    ),
                ),
                (
                    "best_reroll",
                    models.BooleanField(
                        blank=True,
                        help_text="Its holder's own wish, once they have stated one.",
                        null=True,
                    ),
                ),
                (
                    "seen_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When its holder's screen was last known to be open.",
                        null=True,
                    ),
                ),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="battles.battle",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="rosters.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("battle", "side"), name="one_seat_per_side")
                ],
            },
        ),
    ]
