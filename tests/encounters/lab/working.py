"""The Lab as its tests drive it."""

from html.parser import HTMLParser

from encounters.models.lab import LIVE, Run, Stage


def finish_runs(**which):
    """Do the queue's work in this process, which is quicker than starting a worker."""
    for run in Run.objects.filter(LIVE, **which):
        for _ in run.task.work(run.findings):
            pass
        run.stage = Stage.FINISHED
        run.save()


class Filled(HTMLParser):
    """What a browser would post from the page's last form, untouched."""

    def __init__(self, html):
        super().__init__()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.action, self.data = attrs["action"], {}
        elif tag == "select":
            self.menu = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.menu not in self.data):
            self.data[self.menu] = attrs["value"]
        elif tag == "input" and attrs.get("type") == "checkbox":
            if "checked" in attrs:
                self.data.setdefault(attrs["name"], []).append(attrs.get("value", "on"))
        elif tag == "input" and "name" in attrs:
            self.data[attrs["name"]] = attrs.get("value", "")
