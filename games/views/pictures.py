from collections.abc import Callable
from functools import wraps

from django import forms
from django.http import HttpRequest, HttpResponseBase

from games.fields import PictureField
from games.long_work.line import place_in_line
from games.pictures.uploads import ConvertedUpload
from games.quotas import keep_pace
from games.views.access import View


def converts_pictures(form: type[forms.Form | forms.ModelForm]) -> Callable[[View], View]:
    """It goes outside whatever takes a lock: a picture can take seconds, and on SQLite every writer would wait."""

    def decorator(view: View) -> View:
        @wraps(view)
        def wrapper(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
            if request.user.is_authenticated and request.FILES:
                keep_pace(request.user.pk)
                with place_in_line(request.user.pk):
                    _convert_uploads(request, form)
            return view(request, *args, **kwargs)

        return wrapper

    return decorator


def _convert_uploads(request: HttpRequest, form: type[forms.Form | forms.ModelForm]) -> None:
    for name, field in form.base_fields.items():
        if isinstance(field, PictureField) and (uploads := request.FILES.getlist(name)):
            # A form reads the last file of a name. The others stay, for Django to close.
            request.FILES.appendlist(name, ConvertedUpload(uploads[-1], longest_side=field.longest_side))
