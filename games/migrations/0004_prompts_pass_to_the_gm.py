from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# The kinds that are opened for a player. One of them is the GM's only because its character left the scene.
PLAYERS_KINDS = [
    *("turn", "request", "second_chance"),
    *("swade.blow", "swade.duck", "swade.second_damage", "swade.throw", "swade.vigor"),
    *("v5.blow", "v5.defend", "v5.effort", "v5.frenzy", "v5.provoked", "v5.resist", "v5.stand"),
]
DOWN = ("unconscious", "torpor", "staked", "dying", "incapacitated")
NEED_AN_ABLE_CHARACTER = ("swade.duck", "swade.throw", "v5.effort", "v5.provoked", "v5.stand")
NEED_A_LIVING_ONE = ("request", "swade.blow", "v5.blow")


def route(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    prompts = apps.get_model("games", "Prompt").objects.filter(kind__in=PLAYERS_KINDS)
    prompts.update(for_gm=False)
    for prompt in prompts.filter(closed_at=None).select_related("scene", "speaker"):
        scene, shown = prompt.scene, prompt.speaker.shown
        in_cast = scene.off_topic or scene.castings.filter(speaker=prompt.speaker, left_after=None).exists()
        prompt.absent = scene.closed or not in_cast
        if shown.get("dead"):
            prompt.unfit = prompt.kind in NEED_AN_ABLE_CHARACTER + NEED_A_LIVING_ONE
        elif any(shown.get(field) for field in DOWN):
            asks_for_a_pool = prompt.kind == "request" and "traits" in prompt.data
            prompt.unfit = prompt.kind in NEED_AN_ABLE_CHARACTER or asks_for_a_pool
        prompt.save(update_fields=["absent", "unfit"])


class Migration(migrations.Migration):
    dependencies = [("games", "0003_sent_forms")]

    operations = [
        migrations.AddField(model_name="prompt", name="absent", field=models.BooleanField(default=False)),
        migrations.AddField(model_name="prompt", name="unfit", field=models.BooleanField(default=False)),
        migrations.RunPython(route, migrations.RunPython.noop),
    ]
