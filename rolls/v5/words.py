"""The words on Vampire cards."""

from django.utils.translation import gettext_lazy as _

from characters.v5.compulsions import COMPULSIONS
from rolls.engine.systems import Outcome

MODIFIERS = {
    "modifier": _("modifier"),
    "specialty": _("specialty"),
    "surge": _("Blood Surge"),
    "manoeuvre": _("manoeuvre"),
    "blood_potency": _("Blood Potency"),
    "allies": _("allies"),
    "helpers": _("helpers"),
    "impaired": _("impaired"),
    "minor_actions": _("minor actions"),
    "earlier_defences": _("earlier defences"),
    "cover": _("cover"),
    "move": _("no hold"),
    "stance": _("all-out defence"),
    "large_gun_in_melee": _("large gun in melee"),
    "shooting_out_of_melee": _("shooting out of a melee"),
    "heavy_armor": _("tactical armor"),
    **{key: compulsion.name for key, compulsion in COMPULSIONS.items()},
}
OUTCOMES = {
    "bestial_failure": Outcome(_("Bestial failure"), "dire", "lost"),
    "total_failure": Outcome(_("Total failure"), "bad", "lost"),
    "failure": Outcome(_("Failure"), "bad", "lost"),
    "open": Outcome(_("Some success"), "plain", "undecided"),
    "success": Outcome(_("Success"), "good", "won"),
    "critical": Outcome(_("Critical"), "great", "won"),
    "messy_critical": Outcome(_("Messy critical"), "great", "won"),
    "failed": Outcome(_("Failure"), "bad"),
    "passed": Outcome(_("Success"), "good"),
}
MODES = {
    "roll": _("Roll the dice"),
    "half": _("Take half"),
    "passive": _("Passive: the whole pool"),
    "automatic": _("Automatic win"),
    "surprised": _("Surprised: 1 success"),
    "helpless": _("No defence"),
}
STANCES = {
    "attack": _("Attack"),
    "all_out_attack": _("All-out attack"),
    "dodge": _("Dodge"),
    "all_out_defence": _("All-out defence"),
}
MOVES = {"strike": _("Strike"), "bite": _("Bite"), "grapple": _("Grapple"), "stake": _("Stake through the heart")}
COVERS = {
    "none": _("No cover"),
    "concealed": _("Only concealment"),
    "hard": _("Hard cover"),
    "entrenched": _("Entrenched"),
    "slit": _("Firing slit"),
}
STATUSES = {
    "fine": _("Still standing"),
    "impaired": _("Impaired"),
    "unconscious": _("Unconscious"),
    "torpor": _("In torpor"),
    "dead": _("Death"),
}
PURPOSES = {
    "contest": _("A contest"),
    "surprise": _("Taking them by surprise"),
    "conflict": _("A whole conflict, in one roll"),
    "social": _("A social conflict"),
}
TYPES = {"race": _("Race"), "series": _("Series"), "complex": _("Complex task")}
COUNTS = {"cascade": _("Successes add up"), "individual": _("Each roll that is won counts as one")}
LADDER = _("1 simple, 2 common, 3 hard, 4 or more very hard.")
