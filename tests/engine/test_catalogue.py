"""A misspelt, doubled or dangling name is found before anyone plays."""

import pytest
from django.core import checks
from django.core.exceptions import ImproperlyConfigured

from rolls import checks as rolls_checks
from rolls.catalogue.base import KINDS, MOVES, Command, Move
from rolls.catalogue.commands import FreeDice
from rolls.catalogue.offers import Offer
from rolls.engine.play import plays


def test_a_name_is_taken_once():
    with pytest.raises(ImproperlyConfigured, match="'free' already has its command"):

        class Another(Command):
            spec = Move("free", "")

    with pytest.raises(ImproperlyConfigured, match="'free' already has its handler"):
        plays(FreeDice)(lambda play, command: None)


def test_a_command_that_nothing_plays_fails_the_check(monkeypatch):
    assert not checks.run_checks()
    monkeypatch.setattr(rolls_checks, "MOVES", {**MOVES, "swade.rechrage": Command})
    assert [error.msg for error in checks.run_checks()] == ["'swade.rechrage' has no handler."]


def test_an_offer_takes_no_name():
    with pytest.raises(TypeError):
        Offer("swade.rechrage")


def test_a_detail_has_no_other_keys_than_its_own():
    with pytest.raises(AttributeError):
        KINDS["swade.attack"].model_construct().get("meele")
