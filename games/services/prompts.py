from games.models import Scene


def route_prompts(scene: Scene) -> None:
    """Pass to the GM the prompts that their players cannot reach, and pass back those that they can."""
    prompts = scene.prompts.filter(closed_at=None, for_gm=False)
    if scene.closed:
        unreachable = prompts
    elif scene.off_topic:
        unreachable = prompts.filter(speaker__retired=True)
    else:
        unreachable = prompts.exclude(speaker__in=scene.castings.filter(left_after=None).values("speaker"))
    unreachable.filter(absent=False).update(absent=True, nudged_at=None)
    prompts.filter(absent=True).exclude(id__in=unreachable).update(absent=False)
