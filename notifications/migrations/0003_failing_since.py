from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mailing", "0002_mailed_state"),
    ]

    operations = [
        migrations.AddField(
            model_name="letter",
            name="failing_since",
            field=models.DateTimeField(null=True),
        ),
    ]
