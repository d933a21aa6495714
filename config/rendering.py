from functools import cache, partial

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from accounts.focus import FocusingField
from config.tabs import tabs_for


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = FocusingField


@cache
def module_preloads() -> SafeString:
    """A browser would otherwise find each script only when it has read the one that imports it."""
    names = sorted(path.name for path in (settings.ASSETS / "static" / "js").glob("*.js"))
    return format_html_join("", '<link rel="modulepreload" href="{}">', ([static(f"js/{name}")] for name in names))


def site(request: HttpRequest) -> dict[str, object]:
    reader = getattr(request, "reader", None)
    return {
        "footer_notice": settings.FOOTER_NOTICE,
        "module_preloads": module_preloads,
        "mail_enabled": settings.MAIL_ENABLED,
        "signups_open": settings.SIGNUPS_OPEN,
        "has_table_list": settings.TABLE_LIST,
        "reader": reader,
        # Not called until a template asks, which a fragment never does.
        "campaign_tabs": partial(tabs_for, reader, request.path) if reader else None,
    }
