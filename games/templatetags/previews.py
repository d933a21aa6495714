from django import template
from django.template import Context
from django.templatetags.static import static

from games.reading.previews import Preview

register = template.Library()


@register.inclusion_tag("games/open_graph.html", takes_context=True)
def open_graph(context: Context, preview: Preview) -> dict[str, object]:
    absolute = context["request"].build_absolute_uri
    image_path = preview.image_path or static("app/icon-512.png")
    return {"preview": preview, "url": absolute(preview.path), "image": absolute(image_path)}
