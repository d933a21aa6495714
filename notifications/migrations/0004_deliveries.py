from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("mailing", "0003_failing_since")]

    operations = [
        migrations.AlterModelTable(name="letter", table="mailing_letter"),
        migrations.RenameModel(old_name="Letter", new_name="Delivery"),
    ]
