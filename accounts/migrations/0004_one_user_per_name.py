from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_number_namesakes")]

    operations = [
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=("username_key", "namesake"), name="one_user_per_name")
        )
    ]
