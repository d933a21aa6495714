import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_pending_prompts_ask"),
    ]

    operations = [
        migrations.AddField(
            model_name="scene",
            name="relayed_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "post",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="games.post",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mentions", to="games.seat"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("post", "seat"), name="mentioned_once")],
            },
        ),
    ]
