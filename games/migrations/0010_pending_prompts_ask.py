from django.apps.registry import Apps
from django.db import migrations


def leave_by_hand(apps: Apps, schema_editor: object) -> None:
    """What was pending before steps could be automatic still waits for its tap."""
    apps.get_model("games", "Prompt").objects.filter(closed_at=None).update(by_hand=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0009_pace")]

    operations = [migrations.RunPython(leave_by_hand, migrations.RunPython.noop)]
