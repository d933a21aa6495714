from functools import partial

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from accounts.focus import FocusingField
from config.tabs import tabs_for


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = FocusingField


def site(request: HttpRequest) -> dict[str, object]:
    reader = getattr(request, "reader", None)
    return {
        "footer_notice": settings.FOOTER_NOTICE,
        "mail_enabled": settings.MAIL_ENABLED,
        "signups_open": settings.SIGNUPS_OPEN,
        "has_table_list": settings.TABLE_LIST,
        "reader": reader,
        # Not called until a template asks, which a fragment never does.
        "campaign_tabs": partial(tabs_for, reader, request.path) if reader else None,
    }
