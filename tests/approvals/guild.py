"""A group that vets its members' sheets, through the real actions."""

from django.test import Client

from approvals import actions
from approvals.caps import Caps
from approvals.models import Submission
from encounters.actions import characters
from rulesets.registry import find
from tests.ladders.league import League
from tests.library import news_of


class Guild(League):
    def require(self, *, approval=False, starters=False, **caps):
        ticks = {"needs_approval": approval, "trusts_starters": starters}
        system = find(self.ruleset)
        self.standard = actions.set_standard(self.gm, self.group, system, Caps(**caps), **ticks)

    def user(self, name):
        return self.characters[name].owner

    def submission(self, name):
        return Submission.objects.get(character=self.characters[name])

    def submit(self, name):
        return actions.submit(self.user(name), self.standard, self.characters[name])

    def approve(self, *names):
        for name in names:
            self.submit(name)
            actions.approve(self.gm, self.submission(name))

    def edit(self, name, **numbers):
        character = self.characters[name]
        character.refresh_from_db()
        character.sheet |= numbers
        characters.save(character)

    def news(self, name=None):
        return " | ".join(news_of(self.user(name) if name else self.gm))

    def client(self, name=None):
        client = Client()
        client.force_login(self.user(name) if name else self.gm)
        return client
