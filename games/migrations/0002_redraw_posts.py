from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.markup import to_html

BATCH = 200


def redraw(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """From the words as they stand, so that an erased post stays empty."""
    posts = apps.get_model("games", "Post").objects.using(schema_editor.connection.alias)
    worded = posts.exclude(story="", notes="").only("story", "notes", "story_html", "notes_html").order_by("id")
    last_id = 0
    while batch := list(worded.filter(id__gt=last_id)[:BATCH]):
        changed = []
        for post in batch:
            drawn = (to_html(post.story), to_html(post.notes))
            if drawn != (post.story_html, post.notes_html):
                post.story_html, post.notes_html = drawn
                changed.append(post)
        posts.bulk_update(changed, ["story_html", "notes_html"])
        last_id = batch[-1].id


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [migrations.RunPython(redraw, migrations.RunPython.noop)]
