"""What a form sent: as a dictionary, to store or compare it, and as a form reads it."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

FormData = MultiValueDict[str, str]


def plain(data: QueryDict) -> dict[str, Any]:
    """A form's fields as a dictionary, with a list where there are several values."""
    fields = {name: values if len(values) > 1 else values[0] for name, values in data.lists()}
    fields.pop("csrfmiddlewaretoken", None)
    return fields


def as_data(fields: Mapping[str, object]) -> FormData:
    """A form must be given this. In a dictionary, one ticked box among several is not a list."""
    data: FormData = MultiValueDict()
    for name, value in fields.items():
        values = value if isinstance(value, list) else [value]
        data.setlist(name, [str(each) for each in values])
    return data
