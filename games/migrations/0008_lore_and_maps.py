import uuid

import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import translation

from games.markup import to_html


def link_images(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Draw again the posts that show an image, which is now a link to its full size."""
    posts = apps.get_model("games", "Post").objects.using(schema_editor.connection.alias)
    illustrated = posts.filter(models.Q(story_html__contains="<img") | models.Q(notes_html__contains="<img"))
    with translation.override(settings.LANGUAGE_CODE):
        for post_id in list(illustrated.values_list("id", flat=True)):
            story, notes = posts.values_list("story", "notes").get(id=post_id)
            posts.filter(id=post_id).update(story_html=to_html(story), notes_html=to_html(notes))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_moods_and_covers"),
    ]

    operations = [
        migrations.AddField(
            model_name="scene",
            name="map",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.image"
            ),
        ),
        migrations.CreateModel(
            name="LorePage",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "section",
                    models.CharField(
                        choices=[("world", "The world"), ("rules", "Rules"), ("handouts", "Handouts")],
                        default="world",
                        max_length=10,
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("members", "Players and spectators"),
                            ("players", "Only the players"),
                            ("chosen", "Some characters"),
                            ("gm", "Only for the GM"),
                        ],
                        default="gm",
                        max_length=10,
                    ),
                ),
                ("put_away", models.BooleanField(default=False)),
                ("title", models.CharField(max_length=100)),
                ("text", models.TextField(blank=True)),
                ("html", models.TextField(blank=True)),
                ("search", models.TextField(blank=True)),
                ("opening", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lore", to="games.campaign"
                    ),
                ),
                ("images", models.ManyToManyField(related_name="lore", to="games.image")),
                ("readers", models.ManyToManyField(related_name="+", to="games.speaker")),
                (
                    "thumbnail",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.image"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.AddField(
            model_name="version",
            name="page",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="games.lorepage"
            ),
        ),
        migrations.RunPython(link_images, migrations.RunPython.noop),
    ]
