import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import rosters.models.groups
import rosters.models.squads


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ArmyList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("archived", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "key",
                    models.CharField(
                        help_text="A repeat of what created it has the same.", max_length=64
                    ),
                ),
                ("army_data", models.JSONField(help_text="All of the army but its name.")),
            ],
            options={
                "ordering": ["name", "pk"],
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
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "imported_from",
                    models.CharField(
                        blank=True,
                        help_text="The file's checksum, so that a repeat is harmless.",
                        max_length=64,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "address",
                    models.CharField(blank=True, max_length=100, verbose_name="site address"),
                ),
            ],
            options={
                "verbose_name_plural": "site settings",
            },
        ),
        migrations.CreateModel(
            name="ArmyDraft",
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
                        help_text="Passed on to the army that it becomes.", max_length=64
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("imported_data", models.JSONField()),
                ("fates", models.JSONField(help_text="What becomes of each unit.")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sentries_of",
                    models.ForeignKey(
                        blank=True,
                        help_text="Set if the file was uploaded only to give this army its sentries.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rosters.armylist",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="army_drafts",
                        to="rosters.group",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="armylist",
            name="group",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="armies",
                to="rosters.group",
            ),
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Player"), (2, "Referee"), (3, "Organiser")],
                        default=1,
                        verbose_name="role",
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="rosters.group",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="players",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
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
                        default=rosters.models.groups.new_invitation_code,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="rosters.group",
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitation",
                        to="rosters.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="armylist",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="armies",
                to="rosters.player",
            ),
        ),
        migrations.CreateModel(
            name="Squad",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        db_index=False,
                        default=rosters.models.squads.new_squad_key,
                        help_text="Names its side in musters and battles. Unlike the id, it survives an export.",
                        max_length=20,
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                ("chapter", models.CharField(max_length=20)),
                ("archived", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("start_data", models.JSONField()),
                ("history_data", models.JSONField(blank=True, default=list)),
                ("loadout_data", models.JSONField(blank=True, null=True)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="squads",
                        to="rosters.group",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="squads",
                        to="rosters.player",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="SquadChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The version that the write started from."
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        blank=True, help_text="Tells a repeat from a rival.", max_length=64
                    ),
                ),
                (
                    "squad",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="rosters.squad",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ArmyDraftChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The version that the write started from."
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        blank=True, help_text="Tells a repeat from a rival.", max_length=64
                    ),
                ),
                (
                    "draft",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="rosters.armydraft",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("draft", "version"), name="one_draft_change")
                ],
            },
        ),
        migrations.CreateModel(
            name="ArmyChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The version that the write started from."
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        blank=True, help_text="Tells a repeat from a rival.", max_length=64
                    ),
                ),
                (
                    "army_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="rosters.armylist",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("army_list", "version"), name="one_army_change")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="armydraft",
            constraint=models.UniqueConstraint(fields=("group", "key"), name="one_draft_per_key"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("group", "user"), name="one_player_per_account"
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(
                condition=models.Q(("player", None)), fields=("group",), name="one_open_invitation"
            ),
        ),
        migrations.AddConstraint(
            model_name="armylist",
            constraint=models.UniqueConstraint(fields=("group", "key"), name="one_army_per_key"),
        ),
        migrations.AddConstraint(
            model_name="squad",
            constraint=models.UniqueConstraint(fields=("group", "name"), name="one_squad_per_name"),
        ),
        migrations.AddConstraint(
            model_name="squad",
            constraint=models.UniqueConstraint(fields=("group", "key"), name="one_squad_per_key"),
        ),
        migrations.AddConstraint(
            model_name="squadchange",
            constraint=models.UniqueConstraint(
                fields=("squad", "version"), name="one_change_per_version"
            ),
        ),
    ]
