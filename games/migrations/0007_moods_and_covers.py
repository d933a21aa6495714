import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_follow_ups"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="chosen_mood",
            field=models.CharField(
                blank=True,
                choices=[
                    ("frontier", "Frontier dusk"),
                    ("gothic", "Gothic night"),
                    ("forest", "Ancient forest"),
                    ("space", "Stars and neon"),
                    ("sea", "High seas"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="cover",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.image"
            ),
        ),
    ]
