"""What a Vampire sheet shows of the ledger."""

from django import template

from rolls.v5.experience import log_of

register = template.Library()
register.simple_tag(log_of, name="experience_log")
