from django import template

from games.markup import without_spoilers

register = template.Library()
register.filter("without_spoilers", without_spoilers)
