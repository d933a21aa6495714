from typing import Any

from rules.base import Action
from rules.swade import attack, blast, cards, damage, grenades, recovery, trait, wounds
from rules.swade.trait import TraitRoll, trait_action

ACTIONS: dict[str, Action[Any]] = {
    "swade.trait": Action(TraitRoll, trait.roll_trait),
    "swade.unshake": trait_action(TraitRoll, recovery.unshake),
    "swade.soak": trait_action(TraitRoll, recovery.soak),
    "swade.incapacitation": trait_action(TraitRoll, recovery.incapacitation),
    "swade.bleed": trait_action(TraitRoll, recovery.bleed),
    "swade.stabilize": trait_action(TraitRoll, recovery.stabilize),
    "swade.countdown": trait_action(TraitRoll, grenades.countdown),
    "swade.hot_potato": trait_action(grenades.HotPotato, grenades.hot_potato),
    "swade.attack": Action(attack.Attack, attack.roll_attack),
    "swade.damage": Action(damage.DamageRoll, damage.roll_damage),
    "swade.blast": Action(blast.Blast, blast.roll_blast),
    "swade.wound": Action(wounds.Blow, wounds.take_blow),
    "swade.deal": Action(cards.Deal, cards.deal),
}
