from typing import Any

from rules.base import Action
from rules.swade import attack, blast, cards, damage, grenades, opposed, recovery, shapes, tasks, trait, wounds
from rules.swade.trait import TraitRoll, outcome_of, trait_action

TRAIT: Action[shapes.TraitInput, shapes.TraitResult] = Action(
    "swade.trait", TraitRoll, trait.roll_trait, outcome=outcome_of
)
UNSHAKE = trait_action("swade.unshake", TraitRoll, recovery.unshake)
SOAK = trait_action("swade.soak", TraitRoll, recovery.soak)
INCAPACITATION = trait_action("swade.incapacitation", TraitRoll, recovery.incapacitation)
BLEED = trait_action("swade.bleed", TraitRoll, recovery.bleed)
STABILIZE = trait_action("swade.stabilize", TraitRoll, recovery.stabilize)
COUNTDOWN = trait_action("swade.countdown", TraitRoll, grenades.countdown)
HOT_POTATO = trait_action("swade.hot_potato", grenades.HotPotato, grenades.hot_potato)
ATTACK: Action[shapes.AttackInput, shapes.AttackResult] = Action(
    "swade.attack", attack.Attack, attack.roll_attack, outcome=outcome_of
)
DAMAGE: Action[shapes.DamageInput, shapes.DamageResult] = Action("swade.damage", damage.DamageRoll, damage.roll_damage)
BLAST: Action[shapes.BlastInput, shapes.BlastResult] = Action("swade.blast", blast.Blast, blast.roll_blast)
WOUND: Action[shapes.WoundInput, shapes.WoundResult] = Action("swade.wound", wounds.Blow, wounds.take_blow)
DEAL: Action[shapes.DealInput, shapes.DealResult] = Action("swade.deal", cards.Deal, cards.deal)
OPPOSED: Action[shapes.OpposedInput, shapes.OpposedResult] = Action("swade.opposed", opposed.Opposed, opposed.oppose)
TASK: Action[shapes.TaskInput, shapes.TaskResult] = Action("swade.task", tasks.TaskRound, tasks.count_round)

ACTIONS: list[Action[Any, Any]] = [
    *(TRAIT, UNSHAKE, SOAK, INCAPACITATION, BLEED, STABILIZE, COUNTDOWN, HOT_POTATO),
    *(ATTACK, DAMAGE, BLAST, WOUND, DEAL, OPPOSED, TASK),
]
