"""The rules' refusals, in words."""

from django.utils.translation import gettext_lazy as _

from rules.errors import RuleError

MESSAGES = {
    "unknown_action": _("There is no action called %(action)s."),
    "unknown_version": _("There is no version %(version)s of the rules."),
    "invalid_input": _("The rules do not accept this value of «%(field)s»: %(problem)s."),
    "too_few_faces": _("There are too few faces."),
    "faces_left_over": _("Faces left over: %(count)s."),
    "impossible_face": _("A d%(sides)s has no %(face)s."),
    "bad_die": _("«%(text)s» is not a trait die. Write d4, d6, d8, d10, d12 or d12+2, or d4-2 if unskilled."),
    "bad_modifier": _("«%(text)s» is not a modifier. Write a number such as +2 or -1."),
    "bad_toughness": _("«%(text)s» is not a Toughness. Write 8, or 8 (2) with armor."),
    "bad_damage": _("«%(text)s» is not a damage roll. Write a sum such as d8+d6 or 2d6+1."),
    "bad_expression": _("«%(text)s» is not a roll. Write something like 3d6+2, 4d6kh3, 7d10>=6 or 1d100<=45."),
    "bad_sides": _("A die has from %(low)s to %(high)s sides, not %(sides)s."),
    "out_of_range": _("%(value)s is out of range: it goes from %(low)s to %(high)s."),
    "too_long": _("The limit is %(limit)d characters."),
    "too_many_dice": _("The limit is %(limit)d dice."),
    "no_middle": _("Of %(count)d dice there are no %(keep)d in the middle. As many must go above as below."),
    "threshold_above_die": _(
        "Straight after dice, >= counts those that reach the number, and none can reach %(threshold)d. "
        "To compare the total, put that number in «Difficulty»."
    ),
    "two_comparisons": _("The dice already end in «%(comparison)s». Give the difficulty once."),
    "wild_die_in_trait": _("Write the trait die alone, such as d8, and tick «Wild die» for the other one."),
    "strength_needs_sheet": _("This character has no Strength on a sheet. Write its die, as in d8+d6."),
    "armor_above_toughness": _("Toughness %(toughness)s includes the armor, so the armor cannot be %(armor)s."),
    "misplaced_called_penalty": _("Only a called shot at an item or a gap takes a penalty of its own."),
    "one_target_per_shot": _("Each of the %(shots)s shots needs one target."),
    "several_coverers": _("Only one character can cover the grenade."),
    "no_automatic_win": _("An automatic win needs %(needed)s dice, twice the difficulty. This pool has %(dice)s."),
    "bad_reroll": _("Pick from 1 to %(limit)s regular dice."),
}
# What a player is told of `invalid_input`. Each field was within its own bounds, so it is a sum that is not.
BEYOND_THE_RULES = _("With all that is added to it, this roll goes beyond what the rules allow. Use a smaller number.")


def explain(error: RuleError) -> str:
    return MESSAGES[error.code] % error.params
