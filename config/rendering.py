from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "footer_notice": settings.FOOTER_NOTICE,
        "mail_enabled": settings.MAIL_ENABLED,
        "signups_open": settings.SIGNUPS_OPEN,
        "reader": getattr(request, "reader", None),
    }
