"""Without JavaScript a dialog is a page of its own, so the composer's text waits in the session."""

from collections.abc import Mapping

from django.http import HttpRequest

from games.models import Scene

RECIPIENT_FIELDS = ("speaker", "audience", "to")


def _key(scene: Scene) -> str:
    return f"draft:{scene.id}"


def recipients_in(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: fields[name] for name in RECIPIENT_FIELDS if name in fields}


def waiting(request: HttpRequest, scene: Scene) -> dict[str, object]:
    return request.session.get(_key(scene), {})


def keep(request: HttpRequest, scene: Scene, fields: Mapping[str, object]) -> None:
    request.session[_key(scene)] = {**fields, "waited_as": fields.get("nonce", "")}


def posted(request: HttpRequest, scene: Scene, fields: Mapping[str, object]) -> None:
    """These fields have been posted. Text that another tab left waiting stays."""
    draft = waiting(request, scene)
    is_this_text = draft.get("waited_as") in (fields.get("nonce"), fields.get("waited_as"))
    if (draft.get("story") or draft.get("notes")) and not is_this_text:
        return
    request.session.pop(_key(scene), None)
    if fields.get("audience", "") not in ("", "everyone"):
        # The next page is drawn with these recipients, or the rest of the secret would go to everyone.
        request.session[_key(scene)] = recipients_in(fields)
