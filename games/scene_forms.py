from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from games.audience import Reader
from games.fields import SPECTATORS_ARE_ANYONE, PictureField, SpeakersField, set_choices, set_speakers
from games.lazy_text import LazyText
from games.models import Post, Scene, Speaker
from games.reading.scene_view import SceneView

# Larger than a post's images, since a map is zoomed into.
MAP_SIDE = 2560
POSTED_IMAGES = 11

Files = MultiValueDict[str, UploadedFile]


class MapField(forms.ChoiceField):
    """A choice between images, by their ids, drawn as thumbnails."""

    widget = forms.RadioSelect

    def __init__(self, *, label: LazyText, help_text: LazyText) -> None:
        gone = _("That image is no longer in the scene. Pick another, or upload it.")
        super().__init__(label=label, help_text=help_text, required=False, error_messages={"invalid_choice": gone})
        self.template_name = "forms/map.html"


class SceneForm(forms.ModelForm):
    cast = SpeakersField(
        label=_("Cast"),
        required=False,
        help_text=_("Whoever joins reads everything said to everyone here. Whoever leaves keeps what they read."),
    )
    new_map = PictureField(
        label=_("Upload a map"),
        required=False,
        longest_side=MAP_SIDE,
        # A browser may drop thin lines as it shrinks.
        shrinks_in_browser=False,
        help_text=_("Everyone in the scene has it at hand. JPEG, HEIC, PNG, WebP or GIF, up to 30 MB."),
    )

    class Meta:
        model = Scene
        fields = ["title", "cast", "takes_newcomers", "open_to_spectators", "closed"]

    def __init__(
        self, data: QueryDict | None, files: Files | None, *, reader: Reader, scene: Scene | None = None
    ) -> None:
        super().__init__(data, files, instance=scene)
        cast = [speaker.id for speaker in SceneView(reader, scene).cast] if scene else []
        speakers = reader.speakers().exclude(kind=Speaker.Kind.NARRATOR).filter(Q(retired=False) | Q(id__in=cast))
        set_speakers(self.fields["cast"], speakers.order_by("-kind", "name"))
        if reader.campaign.is_public:
            self.fields["open_to_spectators"].help_text = SPECTATORS_ARE_ANYONE
        if self.instance.off_topic:
            del self.fields["cast"], self.fields["takes_newcomers"]
        elif scene:
            self.initial["cast"] = cast
        else:
            self.initial["cast"] = [speaker.id for speaker in speakers if speaker.is_pc]

    def is_valid(self) -> bool:
        is_valid = super().is_valid()
        if self.files and not is_valid:
            # A browser does not let a page fill a file in.
            self["new_map"].help_text = _("Your image is not saved yet. Choose it again.")
        return is_valid


class EditSceneForm(MergingForm, SceneForm):
    pinned = MapField(
        label=_("Map"),
        help_text=_("You can pin an image that was posted here for everyone. Those in whispers are not offered."),
    )

    field_order = [*SceneForm.Meta.fields, "pinned", "new_map"]

    def __init__(self, data: QueryDict | None, files: Files | None, *, reader: Reader, scene: Scene) -> None:
        super().__init__(data, files, reader=reader, scene=scene)
        set_choices(self.fields["pinned"], _maps_for(scene).items())
        if scene.map:
            self.initial["pinned"] = str(scene.map_id)
            self.initial["new_map"] = scene.map.get_absolute_url()

    def clean(self) -> None:
        if "pinned" in self.cleaned_data:
            self.instance.map_id = self.cleaned_data["pinned"] or None


def _maps_for(scene: Scene) -> dict[str, str]:
    """By their ids, the images that all who are in the scene can see already: pinning one shows nothing new."""
    maps = {"": gettext("No map")}
    if scene.map_id:
        maps[str(scene.map_id)] = gettext("The current map")
    posted = Post.images.through.objects.filter(post__in=scene.posts.filter(to_everyone=True, withdrawn_at=None))
    for image_id in posted.order_by("-post_id", "id").values_list("image", flat=True)[:POSTED_IMAGES]:
        maps.setdefault(str(image_id), gettext("Image %(number)d") % {"number": len(maps)})
    return maps
