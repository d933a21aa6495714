import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_prompts_pass_to_the_gm"),
        ("rolls", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Watermark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("event", models.CharField(max_length=40)),
                ("subject", models.CharField(max_length=36)),
                ("seq", models.PositiveIntegerField()),
                (
                    "scene",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.scene"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("scene", "subject", "event"), name="one_watermark")],
            },
        ),
    ]
