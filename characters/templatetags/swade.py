from django import template

from characters.swade.notation import damage_text, die_text

register = template.Library()
register.filter("die", die_text)
register.filter("damage", damage_text)
