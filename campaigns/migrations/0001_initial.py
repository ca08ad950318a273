import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.models.chronicle


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("battles", "0001_initial"),
        ("rosters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BoardMission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="Makes a repeated creation harmless."
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "playable",
                    models.BooleanField(
                        default=False, help_text="It had no fault when last saved."
                    ),
                ),
                ("mission_data", models.JSONField()),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rosters.player",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="board_missions",
                        to="rosters.group",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="BoardChange",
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
                    "mission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaigns.boardmission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CrusadeCampaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="Makes a repeated creation harmless."
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Under way"),
                            ("finished", "Finished"),
                            ("archived", "In the archives"),
                        ],
                        default="running",
                        max_length=10,
                    ),
                ),
                (
                    "plays_on",
                    models.BooleanField(
                        default=False, help_text="The group went on after a victory."
                    ),
                ),
                (
                    "on_board",
                    models.BooleanField(default=False, help_text="It follows the ready missions."),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("options_data", models.JSONField(blank=True, default=dict)),
                ("alien_start_data", models.JSONField(blank=True, default=dict)),
                ("alien_history_data", models.JSONField(blank=True, default=list)),
                (
                    "alien_player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="alien_campaigns",
                        to="rosters.player",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="crusade_campaigns",
                        to="rosters.group",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="CrusadeEnlistment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("left", models.BooleanField(default=False)),
                (
                    "serving",
                    models.BooleanField(
                        default=True,
                        help_text="The campaign is running, and the squad has not left it.",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enlistments",
                        to="campaigns.crusadecampaign",
                    ),
                ),
                (
                    "squad",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="enlistments",
                        to="rosters.squad",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="CrusadeMission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.UUIDField(default=uuid.uuid4, help_text="Names the mission in careers."),
                ),
                (
                    "board_key",
                    models.CharField(
                        blank=True,
                        help_text="The ready or own mission that it was set up from.",
                        max_length=40,
                    ),
                ),
                ("played_on", models.DateField(default=django.utils.timezone.localdate)),
                ("notes", models.TextField(blank=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("muster_data", models.JSONField()),
                ("debrief_data", models.JSONField(blank=True, null=True)),
                (
                    "battle",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="crusade_mission",
                        to="battles.battle",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="missions",
                        to="campaigns.crusadecampaign",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="crusade_missions",
                        to="rosters.group",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="CrusadeChange",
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
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaigns.crusadecampaign",
                    ),
                ),
                (
                    "mission",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaigns.crusademission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KlaisusCampaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="Makes a repeated creation harmless."
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("archived", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("options_data", models.JSONField(blank=True, default=dict)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="klaisus_campaigns",
                        to="rosters.group",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="KlaisusMap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scenario_code", models.CharField(max_length=20)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "layout_data",
                    models.JSONField(blank=True, help_text="Null for the default.", null=True),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="klaisus_maps",
                        to="rosters.group",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KlaisusMission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="Makes a repeated set-up harmless."
                    ),
                ),
                ("played_on", models.DateField(default=django.utils.timezone.localdate)),
                ("notes", models.TextField(blank=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "scenario_code",
                    models.CharField(help_text="The muster's, for lists.", max_length=20),
                ),
                ("own_title", models.CharField(blank=True, help_text="Likewise.", max_length=60)),
                ("muster_data", models.JSONField()),
                ("roles_data", models.JSONField()),
                ("result_data", models.JSONField(blank=True, null=True)),
                (
                    "declined",
                    models.BooleanField(
                        default=False, help_text="A typed Hold Fast's Defender will not try again."
                    ),
                ),
                (
                    "attacker",
                    models.ForeignKey(
                        blank=True,
                        help_text="Or a guest.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rosters.player",
                    ),
                ),
                (
                    "battle",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="klaisus_mission",
                        to="battles.battle",
                    ),
                ),
                (
                    "defender",
                    models.ForeignKey(
                        blank=True,
                        help_text="Or a guest.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rosters.player",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="klaisus_missions",
                        to="rosters.group",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="KlaisusOwnMission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="Makes a repeated creation harmless."
                    ),
                ),
                ("title", models.CharField(max_length=60)),
                ("version", models.PositiveIntegerField(default=0)),
                ("rules_data", models.JSONField(blank=True, default=dict)),
                ("layout_data", models.JSONField(blank=True, default=dict)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="klaisus_own_missions",
                        to="rosters.group",
                    ),
                ),
            ],
            options={
                "ordering": ["title", "pk"],
            },
        ),
        migrations.CreateModel(
            name="KlaisusChange",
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
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaigns.klaisuscampaign",
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaigns.klaisusmap",
                    ),
                ),
                (
                    "mission",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaigns.klaisusmission",
                    ),
                ),
                (
                    "own_mission",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaigns.klaisusownmission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KlaisusPair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairs",
                        to="campaigns.klaisuscampaign",
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rosters.player",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rosters.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="klaisusmission",
            name="pair",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="missions",
                to="campaigns.klaisuspair",
            ),
        ),
        migrations.CreateModel(
            name="MissionReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("written", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="mission_reports",
                        to="rosters.player",
                    ),
                ),
                (
                    "crusade_mission",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="campaigns.crusademission",
                    ),
                ),
                (
                    "klaisus_mission",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="campaigns.klaisusmission",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="ShareLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=campaigns.models.chronicle.new_share_token,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "crusade_campaign",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="share_link",
                        to="campaigns.crusadecampaign",
                    ),
                ),
                (
                    "klaisus_campaign",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="share_link",
                        to="campaigns.klaisuscampaign",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="boardmission",
            constraint=models.UniqueConstraint(
                fields=("group", "token"), name="one_board_mission_per_token"
            ),
        ),
        migrations.AddConstraint(
            model_name="boardchange",
            constraint=models.UniqueConstraint(
                fields=("mission", "version"), name="one_board_change"
            ),
        ),
        migrations.AddConstraint(
            model_name="crusadecampaign",
            constraint=models.UniqueConstraint(
                fields=("group", "token"), name="one_crusade_per_token"
            ),
        ),
        migrations.AddConstraint(
            model_name="crusadeenlistment",
            constraint=models.UniqueConstraint(
                fields=("campaign", "squad"), name="one_enlistment_per_squad"
            ),
        ),
        migrations.AddConstraint(
            model_name="crusadeenlistment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("serving", True)),
                fields=("squad",),
                name="one_running_crusade_per_squad",
            ),
        ),
        migrations.AddConstraint(
            model_name="crusademission",
            constraint=models.UniqueConstraint(
                fields=("group", "token"), name="one_mission_per_token"
            ),
        ),
        migrations.AddConstraint(
            model_name="crusademission",
            constraint=models.UniqueConstraint(
                condition=models.Q(("debrief_data__isnull", True)),
                fields=("campaign",),
                name="one_open_mission_per_crusade",
            ),
        ),
        migrations.AddConstraint(
            model_name="crusadechange",
            constraint=models.UniqueConstraint(
                fields=("campaign", "version"), name="one_crusade_change"
            ),
        ),
        migrations.AddConstraint(
            model_name="crusadechange",
            constraint=models.UniqueConstraint(
                fields=("mission", "version"), name="one_mission_change"
            ),
        ),
        migrations.AddConstraint(
            model_name="klaisuscampaign",
            constraint=models.UniqueConstraint(
                fields=("group", "token"), name="one_klaisus_per_token"
            ),
        ),
        migrations.AddConstraint(
            model_name="klaisusmap",
            constraint=models.UniqueConstraint(
                fields=("group", "scenario_code"), name="one_map_per_mission"
            ),
        ),
        migrations.AddConstraint(
            model_name="klaisusownmission",
            constraint=models.UniqueConstraint(
                fields=("group", "token"), name="one_own_mission_per_token"
            ),
        ),
        migrations.AddConstraint(
            model_name="klaisuschange",
            constraint=models.UniqueConstraint(
                fields=("campaign", "version"), name="one_klaisus_campaign_change"
            ),
        ),
        migrations.AddConstraint(
            model_name="klaisuschange",
            constraint=models.UniqueConstraint(
                fields=("mission", "version"), name="one_klaisus_mission_change"
            ),
        ),
        migrations.AddConstraint(
            model_name="klaisuschange",
            constraint=models.UniqueConstraint(
                fields=("own_mission", "version"), name="one_klaisus_own_mission_change"
            ),
        ),
        migrations.AddConstraint(
            model_name="klaisuschange",
            constraint=models.UniqueConstraint(
                fields=("map", "version"), name="one_klaisus_map_change"
            ),
        ),
        migrations.AddConstraint(
            model_name="klaisusmission",
            constraint=models.UniqueConstraint(
                fields=("group", "token"), name="one_set_up_per_token"
            ),
        ),
        migrations.AddConstraint(
            model_name="klaisusmission",
            constraint=models.UniqueConstraint(
                condition=models.Q(("result_data__isnull", True)),
                fields=("pair",),
                name="one_open_mission_per_pair",
            ),
        ),
        migrations.AddConstraint(
            model_name="missionreport",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("crusade_mission__isnull", True),
                    ("klaisus_mission__isnull", True),
                    _connector="XOR",
                ),
                name="report_is_of_one_mission",
            ),
        ),
        migrations.AddConstraint(
            model_name="missionreport",
            constraint=models.UniqueConstraint(
                fields=("crusade_mission", "author"), name="one_crusade_report_per_author"
            ),
        ),
        migrations.AddConstraint(
            model_name="missionreport",
            constraint=models.UniqueConstraint(
                fields=("klaisus_mission", "author"), name="one_klaisus_report_per_author"
            ),
        ),
        migrations.AddConstraint(
            model_name="sharelink",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("crusade_campaign__isnull", True),
                    ("klaisus_campaign__isnull", True),
                    _connector="XOR",
                ),
                name="link_is_to_one_campaign",
            ),
        ),
    ]
