"""A version's playtest, arranged as its panel shows it."""

from functools import cached_property
from typing import NamedTuple

from django.urls import reverse

from builder.editor.links import link_to
from encounters.lab.solutions import SolutionReport
from encounters.lab.surveys import SurveyReport
from encounters.models import RulebookVersion
from rulesets.lab import playtest_report
from rulesets.lab.playtest import Playtest
from rulesets.lab.tasks import PLAYTEST_FIGHTS
from rulesets.rulebooks import Problem

from .queue import PLAYTESTS_AN_HOUR, run_of


class Remark(NamedTuple):
    text: str
    step_url: str
    fight_url: str = ""


class Report:
    fights, most_an_hour = PLAYTEST_FIGHTS, PLAYTESTS_AN_HOUR

    def __init__(self, version: RulebookVersion) -> None:
        self.version, self.system, self.run = version, version.system, run_of(version)
        self.found = (self.run and self.run.findings.playtest) or Playtest()
        self.is_live = bool(self.run and self.run.is_live)

    @property
    def has_findings(self) -> bool:
        """One that ran out of time tells what it has."""
        return self.found.is_done or (not self.is_live and self.found.fights > 0)

    @property
    def summary(self) -> list[str]:
        return playtest_report.summary(self.system, self.found)

    @property
    def method(self) -> str:
        return playtest_report.method(self.system, self.found, PLAYTEST_FIGHTS)

    @property
    def faults(self) -> list[Remark]:
        return [
            Remark(str(fault), link_to(self.version.key, fault.path), self._fight_url(fault))
            for fault in self.found.faults
        ]

    @property
    def endless(self) -> Remark | None:
        if not self.found.endless:
            return None
        text = playtest_report.stalls(self.found)
        return Remark(text, link_to(self.version.key, ("ending",)), self._fight_url(None))

    @cached_property
    def unseen(self) -> list[Remark]:
        unseen = playtest_report.never_came_up(self.system, self.found)
        return [Remark(each.text, link_to(self.version.key, each.path)) for each in unseen]

    @cached_property
    def solution(self) -> SolutionReport | None:
        """Not the solver's fallback of more fights between bots, which would add nothing."""
        solution = self.run and self.run.findings.solution
        return SolutionReport(solution) if solution and not solution.fights else None

    @cached_property
    def survey(self) -> SurveyReport | None:
        """Of a duel that is too big for a playtest to solve."""
        survey = self.run and self.run.findings.survey
        return SurveyReport(survey) if survey and survey.fights else None

    def _fight_url(self, fault: Problem | None) -> str:
        for number, fight in enumerate(self.found.exhibits, 1):
            if fight.fault == fault:
                return reverse(
                    "builder-playtest-fight", args=[self.version.key, self.version.number, number]
                )
        return ""
