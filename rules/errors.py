"""The one error that the rules raise. It carries a code, and the caller supplies the wording."""

CODES: dict[str, tuple[str, ...]] = {
    # Calling an action
    "unknown_action": ("action",),
    "unknown_version": ("version",),
    "invalid_input": ("field", "problem"),
    # Scripted dice
    "too_few_faces": (),
    "faces_left_over": ("count",),
    "impossible_face": ("face", "sides"),
    # Typed text
    "bad_die": ("text",),
    "bad_modifier": ("text",),
    "bad_toughness": ("text",),
    "bad_damage": ("text",),
    "bad_expression": ("text",),
    "bad_sides": ("sides", "low", "high"),
    "out_of_range": ("value", "low", "high"),
    "too_long": ("limit",),
    "too_many_dice": ("limit",),
    "no_middle": ("count", "keep"),
    "threshold_above_die": ("threshold",),
    "two_comparisons": ("comparison",),
    # Savage Worlds
    "wild_die_in_trait": (),
    "strength_needs_sheet": (),
    "armor_above_toughness": ("armor", "toughness"),
    "misplaced_called_penalty": (),
    "one_target_per_shot": ("shots",),
    "several_coverers": (),
    # Vampire
    "no_automatic_win": ("dice", "needed"),
    "bad_reroll": ("limit",),
}


class RuleError(ValueError):
    """A refusal: `code` is a key of `CODES`, and `params` holds the values named there."""

    def __init__(self, code: str, **params: object) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    def __str__(self) -> str:
        details = ", ".join(f"{name}={value!r}" for name, value in self.params.items())
        return f"{self.code} ({details})" if details else self.code
