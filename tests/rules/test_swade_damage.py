from tests.rules.helpers import cases, column, pick, play


@cases(
    "input, faces, expected",
    ap_with_no_armor=({"ap": 2, "toughness": 6}, [2, 3], {"toughness": 6, "shaken": False}),
    never_negative=({"bonus": -9}, [2, 3], {"damage": 0, "damage_bonus": -9}),
    better_reroll=({"raise": True, "toughness": 5, "previous": [6]}, [2, 3, 4], {"kept": "new", "wounds": 1}),
    equal_reroll=({"previous": [5]}, [2, 3], {"kept": "previous", "totals": [5]}),
)
def test_damage_roll(input, faces, expected):
    assert pick(play("swade.damage", {"damage": "2d6", **input}, faces), expected) == expected


@cases(
    "before, damage, soaked, caused, wounds, shaken, incapacitated",
    too_weak=({"shaken": True}, 5, 0, 0, 0, True, False),
    shakes=({}, 6, 0, 0, 0, True, False),
    shakes_again=({"shaken": True}, 7, 0, 1, 1, True, False),
    raise_on_the_shaken=({"shaken": True}, 10, 0, 1, 1, True, False),
    third_wound=({}, 18, 0, 3, 3, True, False),
    fourth_wound=({"wounds": 2}, 14, 0, 2, 3, True, True),
    extra=({"wild_card": False}, 10, 0, 1, 1, True, True),
    wholly_soaked=({"shaken": True}, 14, 2, 2, 0, False, False),
    partly_soaked=({}, 14, 1, 2, 1, True, False),
    soaked_with_room_to_spare=({"wounds": 2}, 10, 3, 1, 2, False, False),
    nothing_to_soak=({}, 6, 1, 0, 0, True, False),
)
def test_a_blow(before, damage, soaked, caused, wounds, shaken, incapacitated):
    result = play("swade.wound", {"wild_card": True, "toughness": 6, "damage": damage, "soaked": soaked, **before})
    assert result == {"caused": caused, "wounds": wounds, "shaken": shaken, "incapacitated": incapacitated}


def test_covering_a_grenade_shelters_the_others():
    blast = {"damage": "3d6", "victims": [{"toughness": 7, "covers": True}, {"toughness": 5}]}
    hero, friend = play("swade.blast", blast, [3, 3, 3, 3, 3, 4, 5, 4, 2])["victims"]
    assert (hero["damage"], hero["wounds"]) == (19, 3)
    assert (friend["damage"], friend["toughness"], friend["shaken"]) == (11, 12, False)


def test_covering_doubles_only_the_weapons_dice_and_ap_spares_the_shelter():
    victims = [{"toughness": 8, "armor": 2, "covers": True, "raise": True}, {"toughness": 6, "armor": 1}]
    hero, friend = play("swade.blast", {"damage": "d8+d4+1", "ap": 2, "victims": victims}, [1] * 7)["victims"]
    assert column(hero["damage_dice"], "sides") == [8, 8, 4, 4, 6]
    assert (hero["damage"], hero["toughness"], friend["toughness"]) == (6, 6, 13)
