from collections.abc import Mapping

from accounts.models import User
from characters.services import create_character
from characters.v5.armory import stock_weapon
from characters.v5.sheet import Sheet
from games.services.posting import Recipients
from operations.demo.troupe import Troupe

SLUG = "demo-vampiro"
FRONT_PAGE = """Alguien vende sangre de antiguo en el puerto de Cádiz, y la Príncipe quiere saber **de quién era**.

Crónica corta, de una sola noche."""


def _sheet(traits: str, **rest: object) -> Sheet:
    words = traits.split()
    dots = dict.fromkeys(Sheet().traits, 2) | dict(zip(words[::2], map(int, words[1::2]), strict=True))
    return Sheet.model_validate({"traits": dots, **rest})


def play(users: Mapping[str, User]) -> None:
    t = Troupe.gather(
        users, slug=SLUG, name="Marea de sangre", system="v5", front_page=FRONT_PAGE, scene="El almacén del muelle"
    )
    lucia = create_character(
        seat=t.players["ana"],
        name="Lucía Ferrán",
        description="Fue estibadora y sindicalista. Sigue siendo las dos cosas, de noche.",
        sheet=_sheet(
            "strength 4 stamina 3 resolve 3 brawl 4 athletics 3 intimidation 3 awareness 2 larceny 1",
            clan="Brujah",
            disciplines=[{"name": "Potencia", "dots": 2}],
            specialties=[{"name": "Presas", "skill": "brawl"}],
        ),
    )
    anselmo = create_character(
        seat=t.players["bruno"],
        name="Anselmo Rey",
        description="Archivero de Aduanas desde 1931.",
        sheet=_sheet(
            "intelligence 4 wits 3 composure 3 investigation 4 awareness 3 larceny 3 firearms 2 stealth 2",
            clan="Nosferatu",
            weapons=[stock_weapon("pistol")],
        ),
    )
    thug = Sheet(pools={"physical": 4, "social": 3, "mental": 2}, health=5, willpower=2, weapons=[stock_weapon("club")])
    captain = create_character(seat=t.gm, name="El Patrón", npc=True, scenes=[t.scene], sheet=thug)
    coterie = [str(lucia.pk), str(anselmo.pk)]

    t.do(None, "v5.house_rules", shared_exposure="on")
    t.say(
        None,
        "El levante arrastra olor a gasoil y a algo más dulce. En el almacén 14 hay luz, y **nadie respira** dentro.",
    )
    t.do(lucia, "v5.rouse", reason="Despertar")
    t.say(None, "El sello de esas cajas lo anulaste tú mismo, en 1936.", to=Recipients.only(anselmo.speaker))
    t.do(
        anselmo,
        "v5.pool",
        reason="Leer los albaranes sin que me vean",
        pool="Inteligencia + Investigación",
        difficulty=3,
        visibility="private",
    )
    t.do(lucia, "v5.pool", reason="Oler una emboscada", pool="Astucia + Consciencia", difficulty=2, visibility="blind")
    t.answer_all({"blind": "apply"})

    t.do(
        None, "v5.task", reason="Forzar el portón", type="race", goal_1=6, pool_1="Destreza + Latrocinio", team=coterie
    )
    for _roll in range(8):
        if effort := t.awaited("v5.effort"):
            t.answer(effort, "v5.effort")
        t.answer_all({"v5.stand": "v5.stand"})
    if effort := t.awaited("v5.effort"):
        t.do(None, "v5.abandon", prompt=effort.id)

    t.say(captain, "—Aquí no se entra sin carné —dice, y descuelga un bichero de la pared.")
    t.do(None, "fight", combatants=[*coterie, str(captain.pk)], free_order="on")
    t.do(
        lucia,
        "v5.attack",
        reason="Contra las cajas",
        targets=str(captain.pk),
        weapon="fists",
        surge="on",
        story="Me subo las mangas. **—El mío es del 77.**",
    )
    if attacked := t.awaited("v5.defend"):
        t.answer(attacked, "v5.defend", stance="attack", stands="on")
    if second_thoughts := t.awaited("v5.stand"):
        t.answer(second_thoughts, "v5.willpower", failures=1)
    t.answer_all({"v5.stand": "v5.stand", "v5.blow": "v5.accept", "death": "spare"})
    t.do(
        None,
        "v5.hurt",
        speaker=str(captain.pk),
        reason="El farol de petróleo se rompe",
        amount=5,
        type="fire",
        track="health",
    )
    t.answer_all({"death": "spare"})
    t.do(None, "end_fight")

    t.do(lucia, "v5.frenzy", reason="El fuego, demasiado cerca", difficulty=2)
    t.do(None, "v5.stain", speaker=str(lucia.pk), reason="Le ha dejado arder", stains=1)
    t.do(
        anselmo,
        "v5.pool",
        reason="Salvar el libro de cuentas",
        pool="Astucia + Investigación",
        difficulty=3,
        story="Meto el brazo entre las llamas, hasta el codo.",
    )
    t.do(None, "v5.request", reason="Sirenas en el muelle", asked=coterie, pool="Astucia + Consciencia", difficulty=2)
