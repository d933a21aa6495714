from uuid import UUID

from games.models import Prompt, Scene


def route_prompts(scene: Scene) -> None:
    """Pass to the GM the prompts that their players cannot reach, and pass back those that they can."""
    prompts = scene.prompts.filter(closed_at=None, for_gm=False).values_list("id", "speaker", "absent")
    present = _present_in(scene)
    for id, speaker, absent in prompts:
        if absent and speaker in present:
            Prompt.objects.filter(pk=id).update(absent=False)
        elif not absent and speaker not in present:
            Prompt.objects.filter(pk=id).update(absent=True, nudged_at=None)


def _present_in(scene: Scene) -> set[UUID]:
    if scene.closed:
        return set()
    if scene.off_topic:
        return set(scene.campaign.speakers.filter(retired=False).values_list("id", flat=True))
    return set(scene.castings.filter(left_after=None).values_list("speaker", flat=True))
