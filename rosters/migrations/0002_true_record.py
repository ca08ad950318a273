from django.db import migrations, models

import rosters.time_zones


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
    ]
