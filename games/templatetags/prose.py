from django import template

from games.markup import veiled

register = template.Library()
register.filter("veiled", veiled)
