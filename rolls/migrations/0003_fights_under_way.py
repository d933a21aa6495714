import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max

FIGHT_ENDINGS = ["fight_ended", "v5.settled", "v5.conceded"]


def mark_where_play_moved_on(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Without this, each character's last roll of an old fight could still be rerolled."""
    entries, watermarks = apps.get_model("games", "Entry").objects, apps.get_model("rolls", "Watermark").objects
    for scene in apps.get_model("games", "Scene").objects.iterator():
        in_scene = entries.filter(post__scene=scene)
        seq = in_scene.filter(kind__in=FIGHT_ENDINGS).aggregate(last=Max("seq"))["last"] or 0
        # A round may have several deals, and began with the first of them.
        current_round = None
        for entry in in_scene.filter(kind__in=["swade.deal", "v5.turn"], seq__gt=seq).order_by("seq"):
            if (number := json.loads(entry.body)["detail"]["round"]) != current_round:
                current_round, seq = number, entry.seq
        if seq:
            speakers = in_scene.exclude(speaker=None).values_list("speaker", flat=True).distinct()
            watermarks.bulk_create(
                watermarks.model(scene=scene, event="moved_on", subject=str(id), seq=seq) for id in speakers
            )
    for combatant in apps.get_model("rolls", "Combatant").objects.filter(acted=True).select_related("fight__scene"):
        scene = combatant.fight.scene
        # In Vampire a turn is spent by its roll, which can still be repeated.
        if scene.campaign.system == "swade":
            seq = entries.filter(campaign=scene.campaign_id).aggregate(last=Max("seq"))["last"]
            subject = str(combatant.speaker_id)
            watermarks.update_or_create(scene=scene, event="moved_on", subject=subject, defaults={"seq": seq})


def drop_difficulty_from_cascades(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("games", "Entry").objects
    for prompt in apps.get_model("games", "Prompt").objects.filter(kind="v5.effort", closed_at=None):
        task = entries.get(campaign=prompt.campaign_id, seq=prompt.data["task"])
        if json.loads(task.body)["detail"]["count"] == "cascade":
            prompt.data["difficulty"] = None
            prompt.save(update_fields=["data"])


class Migration(migrations.Migration):
    dependencies = [("rolls", "0002_watermarks")]

    operations = [
        migrations.RunPython(mark_where_play_moved_on, migrations.RunPython.noop),
        migrations.RunPython(drop_difficulty_from_cascades, migrations.RunPython.noop),
    ]
