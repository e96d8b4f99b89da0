from django import template

from encounters.exports import scenarios

register = template.Library()
register.filter("why_no_scenario", scenarios.obstacle)
