from collections import Counter

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts.usernames import key_of


def number_namesakes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Accounts whose names differ only in case all keep them."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    everyone = list(users.only("username").order_by("id"))
    seen: Counter[str] = Counter()
    for user in everyone:
        user.username_key = key_of(user.username)
        user.namesake = seen[user.username_key]
        seen[user.username_key] += 1
    users.bulk_update(everyone, ["username_key", "namesake"], batch_size=200)


# Apart from the changes of schema: PostgreSQL will not alter a table that has deferred checks pending.
class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_username_keys")]

    operations = [migrations.RunPython(number_namesakes, migrations.RunPython.noop)]
