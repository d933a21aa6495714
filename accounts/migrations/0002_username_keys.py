from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            "user", "username_key", models.TextField(default="", editable=False), preserve_default=False
        ),
        migrations.AddField("user", "namesake", models.PositiveSmallIntegerField(default=0, editable=False)),
    ]
