from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("mailing", "0001_initial")]

    # The table keeps its name, so no row is touched.
    operations = [
        migrations.AlterModelTable("told", "mailing_told"),
        migrations.RenameModel("Told", "MailedState"),
        migrations.AlterField(
            "mailedstate",
            "seat",
            models.OneToOneField(
                "games.seat", on_delete=models.CASCADE, primary_key=True, related_name="mailed", serialize=False
            ),
        ),
    ]
