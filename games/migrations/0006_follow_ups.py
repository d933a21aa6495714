import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_erasing_and_putting_away"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="root",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="follow_ups", to="games.entry"
            ),
        ),
    ]
