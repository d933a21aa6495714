from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from games.fields import PictureField, ProseField, SpeakerField, SpeakersField, set_speakers
from games.models import Seat
from games.reading.scene_view import SceneView
from games.services.posting import Recipients, Story

NOT_HERE = _("That character is no longer in this scene. Choose again.")


class RoleForm(MergingForm, forms.Form):
    ROLES = (Seat.Role.GM, Seat.Role.PLAYER, Seat.Role.SPECTATOR)

    role = forms.ChoiceField(label=_("Role"), choices=[(role.value, role.label) for role in ROLES])

    def __init__(self, data: QueryDict | None = None, *, member: Seat) -> None:
        super().__init__(data, initial={"role": member.role}, auto_id=f"%s-{member.id}")


class RecipientsForm(forms.Form):
    """«Mensaje de» and «Destinatarios»."""

    EVERYONE, GM, CHOSEN = "everyone", "gm", "chosen"

    speaker = SpeakerField(label=_("Message from"), error_messages={"invalid_choice": NOT_HERE})
    audience = forms.ChoiceField(
        label=_("Recipients"),
        required=False,
        initial=EVERYONE,
        choices=[(EVERYONE, _("Everyone")), (GM, _("Only for the GM")), (CHOSEN, _("Choose…"))],
    )
    to = SpeakersField(label=_("Besides the GM"), required=False, error_messages={"invalid_choice": NOT_HERE})

    def __init__(self, *args: Any, scene_view: SceneView, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.scene_view = scene_view
        set_speakers(self.fields["speaker"], scene_view.voices)
        set_speakers(self.fields["to"], [speaker for speaker in scene_view.cast if speaker.is_pc])

    def clean(self) -> None:
        audience, chosen = self.cleaned_data.get("audience"), self.cleaned_data.get("to")
        if chosen and audience != self.CHOSEN:
            self.add_error("audience", _("You ticked some recipients. Pick «Choose…», or untick them."))
        elif audience == self.CHOSEN and not chosen and "to" not in self.errors:
            self.add_error("to", _("Tick at least one recipient."))

    @property
    def recipients(self) -> Recipients:
        if self.cleaned_data.get("audience", "") in ("", self.EVERYONE):
            return Recipients()
        return Recipients.whisper(self.scene_view.reader.seat, self.cleaned_data["speaker"], self.cleaned_data["to"])


class WordsForm(forms.Form):
    story = ProseField(label=_("Story"))
    notes = ProseField(label=_("Game notes"), rows=2, markdown=False)

    may_be_empty = False

    def clean(self) -> None:
        super().clean()
        if not (self.may_be_empty or self.errors or self.cleaned_data["story"] or self.cleaned_data["notes"]):
            self.add_error("story", _("Write something first."))


class EditPostForm(MergingForm, WordsForm):
    pass


class PostForm(WordsForm, RecipientsForm):
    # The key of the text kept in the session, when the form is filled from that text.
    waited_as = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, scene_view: SceneView, **kwargs: Any) -> None:
        super().__init__(*args, scene_view=scene_view, **kwargs)
        self.fields["story"].widget.attrs |= {"rows": 3, "placeholder": _("What happens next?")}
        if scene_view.scene.off_topic:
            # Here members speak as themselves, and to all.
            del self.fields["speaker"], self.fields["audience"], self.fields["to"]

    @property
    def written(self) -> Story:
        values = self.cleaned_data
        return Story(values.get("speaker"), self.recipients, values["story"], values["notes"])


class ImageForm(forms.Form):
    # Its page is for browsers with no script, so the input has none of the script's attributes.
    image = PictureField(label=_("Image"), longest_side=1600, widget=forms.FileInput({"accept": "image/*"}))
