from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import rosters.time_zones
from rosters.armies.upgrade import upgraded_army
from rules.crusade.careers.upgrade import upgraded_squad


def name_marines_in_choices(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    for squad in apps.get_model("rosters", "Squad").objects.all():
        squad.start_data, squad.history_data = upgraded_squad(squad.start_data, squad.history_data)
        squad.save(update_fields=["start_data", "history_data"])


def read_notes_as_rules(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    for listed in apps.get_model("rosters", "ArmyList").objects.all():
        listed.army_data = upgraded_army(listed.army_data)
        listed.save(update_fields=["army_data"])
    for draft in apps.get_model("rosters", "ArmyDraft").objects.all():
        draft.imported_data["army"] = upgraded_army(draft.imported_data["army"])
        draft.save(update_fields=["imported_data"])


class Migration(migrations.Migration):
    dependencies = [
        ("rosters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="group",
            name="time_zone",
            field=models.CharField(
                blank=True,
                help_text="Empty until an organiser's browser gives one.",
                max_length=64,
                validators=[rosters.time_zones.validate_zone],
            ),
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("address", models.CharField(max_length=64)),
                ("made", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="group",
            name="importing",
            field=models.DateTimeField(
                blank=True, help_text="When its unfinished import last saved anything.", null=True
            ),
        ),
        migrations.CreateModel(
            name="RuleMapping",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sort",
                    models.CharField(
                        help_text="Of rule: a weapon's, an ability or a power.", max_length=16
                    ),
                ),
                (
                    "key",
                    models.CharField(help_text="A digest of the sort and the text.", max_length=64),
                ),
                ("rule_data", models.JSONField()),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="rule_mappings", to="rosters.group"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "key"), name="one_mapping_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Creation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sort", models.CharField(max_length=16)),
                ("code", models.CharField(max_length=20)),
                ("archived", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                ("declared_data", models.JSONField()),
                (
                    "author",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="rosters.player"
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="creations", to="rosters.group"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="CreationChange",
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
                    "creation",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="changes", to="rosters.creation"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="creation",
            constraint=models.UniqueConstraint(
                fields=("group", "code"), name="one_creation_per_code"
            ),
        ),
        migrations.AddConstraint(
            model_name="creationchange",
            constraint=models.UniqueConstraint(
                fields=("creation", "version"), name="one_creation_change"
            ),
        ),
        migrations.AddField(
            model_name="squad",
            name="content_data",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.RunPython(name_marines_in_choices),
        migrations.RunPython(read_notes_as_rules),
    ]
