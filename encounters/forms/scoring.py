from django import forms
from django.utils.text import Truncator

from encounters.game_chat import ChatRoll, read_chat, unclear_lines

LONGEST = 100_000  # characters: a game's whole chat window, several times over
_MOST_NAMED = 3


class RollBoxForm(forms.Form):
    rolls = forms.CharField(
        label="The paste",
        max_length=LONGEST,
        required=False,
        error_messages={"max_length": f"It is over {LONGEST:,} characters. Paste fewer lines."},
    )
    up = forms.CharField(max_length=100, required=False, strip=False)
    asks_first = forms.BooleanField(required=False)
    way = forms.CharField(max_length=200, required=False, strip=False)
    clear = forms.ChoiceField(choices=[("held", "held"), ("names", "names")], required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        self.read: list[ChatRoll] = read_chat(data.get("rolls", ""))
        self.warning = _warning(unclear_lines(data.get("rolls", "")))
        if data.get("rolls") and not (self.read or data.get("way") or data.get("clear")):
            raise forms.ValidationError(
                self.warning
                or "There is no roll in that. Type a number, or paste lines such as "
                "“Random! Ana Reed rolls a 612.” or “Ana rolls 17 (1-20)”."
            )


def _warning(lines: list[str]) -> str:
    if not lines:
        return ""
    named = ", ".join(f"“{Truncator(line).chars(100)}”" for line in lines[-_MOST_NAMED:])
    more = f" and {len(lines) - _MOST_NAMED} earlier" if lines[_MOST_NAMED:] else ""
    return (
        f"Not counted, as there is more than a roll on the line: {named}{more}. "
        "If it was a roll, type the name and the number."
    )
