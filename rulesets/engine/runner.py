"""Plays a fight up to its next prompt, and picks it up again from what was stored.

A `Fight` is the state at the start of the turn, and that turn's inputs so far. To go on, the turn
is run again from its start with those, so a step costs the same however long the fight has been.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec import Raw, Struct, json, structs

from .contract import (
    Card,
    Carried,
    Choice,
    Event,
    Illegal,
    Part,
    Pick,
    Question,
    Questions,
    Result,
    State,
    System,
    Table,
    Throw,
    read,
)
from .contract.shapes import plain
from .dice import Dice
from .log import Interrupt, Line, Roll, Scene, Setup, dice_name

AnySystem: TypeAlias = System[Any, Any, Any]

TYPED_ROLL = "typed_roll"  # the topic of a question that asks for a die's face
TYPE_ROLLS = "type_rolls"  # a command of every system, which switches typed rolls "on" or off
CARRIED = "carried"  # a key of any system's `join`, for what the latecomer brings


class _Answers(Struct, frozen=True, tag="answers"):
    choices: dict[str, Choice]


class _Command(Struct, frozen=True, tag="command"):
    command: dict[str, Any]


class _Faces(Struct, frozen=True, tag="faces"):
    faces: list[int]


class _Prepared(Struct, frozen=True, tag="prepared"):
    interrupt: Interrupt


_Input: TypeAlias = _Answers | _Command | _Faces | _Prepared


class Fight(Struct, frozen=True):
    """All that is stored of a fight. It holds the GM's secrets, so it is never shown."""

    state: Raw
    turn: int = 1
    inputs: tuple[_Input, ...] = ()
    unfired: tuple[Interrupt, ...] = ()
    typed_rolls: bool = False

    @property
    def armed(self) -> tuple[Interrupt, ...]:
        """The interrupts that were unfired as this turn began, and those prepared during it."""
        return (*self.unfired, *(i.interrupt for i in self.inputs if isinstance(i, _Prepared)))


class Prompt(Struct, frozen=True):
    questions: Questions
    place: str  # which `ask` of which turn; the same when a command makes it be put again

    @property
    def is_sealed(self) -> bool:
        return len(self.questions) > 1


class Progress(Struct, frozen=True):
    """Where a fight has got to. `state` is as it stands now, part-way through the turn."""

    system: AnySystem
    fight: Fight
    state: State
    prompt: Prompt | None  # None once the fight is over
    lines: list[Line]  # only what is new
    typed_rolls: bool = False

    @property
    def result(self) -> Result | None:
        return self.state.result

    @property
    def cards(self) -> list[Card]:
        return self.system.cards(self.state)

    @property
    def board(self) -> Event | None:
        return self.system.board(self.state)


def opening_state(system: AnySystem, setup: Setup) -> State:
    sheets = {}
    for seat, sheet in setup.sheets.items():
        try:
            sheets[seat] = system.read_sheet(sheet)
        except Illegal as error:
            raise Illegal(f"{seat}'s sheet: {error}") from None
    try:
        options = system.read_options(setup.options)
    except Illegal as error:
        raise Illegal(f"The options: {error}") from None
    for seat, sheet in sheets.items():
        try:
            system.check_sheet(options, sheet)
        except Illegal as error:
            raise Illegal(f"{seat}'s sheet: {error}") from None
    state: State = system.start(options, sheets)
    if setup.sides:
        system.take_sides(state, setup.sides)
    for seat, carried in (setup.carried or {}).items():
        system.carry_in(state, seat, carried)
    state.version = setup.version
    return state


def begin(
    system: AnySystem, setup: Setup, dice: Dice, interrupts: Sequence[Interrupt] = ()
) -> Progress:
    state = Raw(json.encode(opening_state(system, setup)))
    fight = Fight(state, unfired=tuple(interrupts), typed_rolls=setup.typed_rolls)
    run = _Run(system, fight, dice, is_new=True)
    if setup.carried:
        run.tell_carried(setup.carried)
    return run.play()


def resume(system: AnySystem, fight: Fight) -> Progress:
    """Find the open prompt, changing nothing."""
    return _Run(system, fight, _no_dice).play()


def answer(system: AnySystem, fight: Fight, choices: Mapping[str, Choice], dice: Dice) -> Progress:
    """Go on with every answer to the open prompt."""
    return _Run(system, fight, dice, _Answers(dict(choices))).play()


def command(system: AnySystem, fight: Fight, data: Mapping[str, Any], dice: Dice) -> Progress:
    """Apply a command at the open prompt, which is then put again."""
    return _Run(system, fight, dice, _Command(dict(data))).play()


def prepare(fight: Fight, interrupts: Iterable[Interrupt]) -> Fight:
    """Arm more interrupts, from the open prompt on. Nothing is logged until one fires."""
    return structs.replace(fight, inputs=(*fight.inputs, *map(_Prepared, interrupts)))


def logged_command(
    system: AnySystem, fight: Fight, data: Mapping[str, Any], dice: Dice
) -> Progress:
    """Like `command`, for one that is already in a log.

    A log from 0.1.0 can hold an illegal one, given while a prepared interrupt awaited a typed
    roll. That part of the interrupt then fizzled, and must do so again.
    """
    return _Run(system, fight, dice, _Command(dict(data)), is_logged=True).play()


def _no_dice(seat: str, sides: int) -> int:
    raise RuntimeError("A stored turn asked for a die that it didn't roll the first time.")


class _Stop(Exception):
    """Unwinds a turn: at a prompt that has no answer yet, or when a command ends the fight."""

    def __init__(self, prompt: Prompt | None) -> None:
        self.prompt = prompt


class _Run(Table):
    """A table that feeds a turn its stored inputs, then the new one, and logs only what is new."""

    def __init__(
        self,
        system: AnySystem,
        fight: Fight,
        dice: Dice,
        new: _Input | None = None,
        *,
        is_new: bool = False,
        is_logged: bool = False,
    ) -> None:
        self.system, self.fight, self.dice = system, fight, dice
        self.new, self.is_new, self.is_logged = new, is_new, is_logged
        self.state: State = json.decode(fight.state, type=system.state_type)
        self.inputs = list(fight.inputs)
        self.unfired = list(fight.unfired)
        self.typed_rolls = fight.typed_rolls
        self.used = self.asks = 0
        self.lines: list[Line] = []

    def play(self) -> Progress:
        if self.new and self.state.result:
            raise Illegal("The fight is over.")
        prompt = None
        while not prompt and not self.state.result:
            try:
                self.system.turn(self.state, self)
            except _Stop as stop:
                prompt = stop.prompt
            if not prompt:
                self._next_turn()
        fight = structs.replace(self.fight, inputs=tuple(self.inputs))
        return Progress(self.system, fight, self.state, prompt, self.lines, self.typed_rolls)

    def _next_turn(self) -> None:
        self.fight = structs.replace(
            self.fight,
            state=Raw(json.encode(self.state)),
            turn=self.fight.turn + 1,
            unfired=tuple(self.unfired),
            typed_rolls=self.typed_rolls,
        )
        self.inputs, self.used, self.asks = [], 0, 0

    def _take(self) -> _Input | None:
        if self.used == len(self.inputs):
            if self.new is None:
                return None
            self.inputs.append(self.new)
            self.new, self.is_new = None, True
        self.used += 1
        return self.inputs[self.used - 1]

    def ask_together(self, questions: Questions | Callable[[], Questions]) -> dict[str, Choice]:
        self.asks += 1
        place = f"{self.fight.turn}.{self.asks}"
        while asked := questions() if callable(questions) else questions:
            match self._take():
                case _Answers(choices):
                    return _accepted(asked, choices)
                case _Prepared(interrupt):
                    self.unfired.append(interrupt)
                case _Command({"command": name, "on": bool(on)}) if name == TYPE_ROLLS:
                    self._type_rolls(on)
                case _Command(data):
                    self._apply(data)
                    if self.state.result:
                        raise _Stop(None)
                case None:
                    raise _Stop(Prompt(asked, place))
                case _:
                    raise RuntimeError("A stored turn asked where it rolled the first time.")
        return {}

    def _type_rolls(self, on: bool) -> None:
        if on == self.typed_rolls:
            raise Illegal(f"Typed rolls are {'on' if on else 'off'} already.")
        self.typed_rolls = on
        how = "rolls are typed in" if on else "the table rolls the dice"
        self.say(TYPE_ROLLS, "From the next roll on, {how}.", how=how)

    def _apply(self, data: dict[str, Any]) -> None:
        if data.get("command") != "join" or CARRIED not in data:
            self.system.read_command(data).apply(self.state, self)
            return
        self._apply({key: value for key, value in data.items() if key != CARRIED})
        self.system.carry_in(self.state, data["seat"], read(data[CARRIED], Carried))
        self.tell_carried([data["seat"]])

    def tell_carried(self, seats: Collection[str]) -> None:
        for seat, carried in self.system.carried_from(self.state).items():
            if carried and seat in seats:
                self.say(CARRIED, "{who} arrives with {what}.", who=seat, what=str(carried))

    def roll(self, seat: str, sides: int, why: str) -> int:
        return self.roll_together([seat], sides, why)[0]

    def roll_pool(self, seat: str, sides: int, count: int, why: str) -> list[int]:
        return self._rolled(seat, Throw(count, 1, sides), why)

    def _rolled(self, seat: str, dice: Throw, why: str) -> list[int]:
        if self.used < len(self.inputs):
            stored = self._take()
            if not isinstance(stored, _Faces):
                raise RuntimeError("A stored turn rolled where it asked the first time.")
            return list(stored.faces)
        faces = [self.dice(seat, dice.sides) + dice.low - 1 for _ in range(dice.count)]
        self.inputs.append(_Faces(faces))
        self.used += 1
        self._log(Roll(seat, dice.sides, faces, why, low=dice.low))
        return list(faces)

    def roll_together(self, seats: Sequence[str], sides: int, why: str) -> list[int]:
        typed: dict[str, Choice] = {}
        if self.typed_rolls and sides == self.system.typed_die:
            typed = self.ask_together(dict.fromkeys(seats, _ask_for_face(sides, why)))
        faces = []
        for seat in seats:
            face = typed[seat]["face"] if typed else None
            if face is None:
                [face] = self.roll_pool(seat, sides, 1, why)
            else:
                self._log(Roll(seat, sides, [face], why, typed=True))
            faces.append(face)
        return faces

    def throw(self, throws: Mapping[str, Throw], why: str) -> dict[str, list[int]]:
        typed: dict[str, Choice] = {}
        if self.typed_rolls:
            typed = self.ask_together(lambda: self._ask_those_standing(throws, why))
        thrown = {}
        for seat, dice in throws.items():
            faces = typed_faces(typed.get(seat, {}))
            if faces:
                self._log(Roll(seat, dice.sides, list(faces), why, typed=True, low=dice.low))
            if left := dice.count - len(faces):
                faces += self._rolled(seat, Throw(left, dice.low, dice.high), why)
            thrown[seat] = faces
        return thrown

    def _ask_those_standing(self, throws: Mapping[str, Throw], why: str) -> Questions:
        """Nobody waits on one who has yielded since: the table rolls for them."""
        down = {card.seat for card in self.system.cards(self.state) if card.down}
        return {s: _ask_for_faces(dice, why) for s, dice in throws.items() if s not in down}

    def say(self, rule: str, sentence: str, /, **facts: Any) -> None:
        self._tell(rule, sentence, facts, secret=False)

    def whisper(self, rule: str, sentence: str, /, **facts: Any) -> None:
        self._tell(rule, sentence, facts, secret=True)

    def _tell(self, rule: str, sentence: str, facts: dict[str, Any], *, secret: bool) -> None:
        if self.is_new:
            # Through JSON, so that the facts are a copy and equal what is later read back.
            self.lines.append(Event(rule, sentence.format_map(facts), plain(facts), secret))

    def scene(self, *seats: str, in_order: bool = False, most_posts: int = 0) -> None:
        self._log(Scene(seats, in_order, most_posts))

    def interrupts(self) -> None:
        while due := next((i for i in self.unfired if self._is_due(i)), None):
            self.unfired.remove(due)
            self._log(due)
            for data in due.commands:
                self._apply_prepared(data)
                if self.state.result:
                    raise _Stop(None)

    def has_due_interrupt(self) -> bool:
        return any(map(self._is_due, self.unfired))

    def _apply_prepared(self, data: Mapping[str, Any]) -> None:
        waiting = self.new
        try:
            self.system.read_command(data).apply(self.state, self)
        except Illegal as error:
            if self.new is not waiting and not self.is_logged:
                raise  # It asked for a typed roll, and what came instead is at fault.
            # It was written before the fight; refusing now would block a player's move.
            self.say("fizzled", "Part of the interrupt can't happen. {why}", why=str(error))

    def _is_due(self, interrupt: Interrupt) -> bool:
        return self.system.is_due(self.state, interrupt.trigger)

    def _log(self, line: Line) -> None:
        if self.is_new:
            self.lines.append(line)


def _accepted(questions: Questions, choices: Mapping[str, Choice]) -> dict[str, Choice]:
    if choices.keys() != questions.keys():
        raise Illegal(f"This prompt is for {', '.join(questions)}.")
    accepted = {}
    for seat, question in questions.items():
        try:
            accepted[seat] = question.accept(choices[seat])
        except Illegal as error:
            raise Illegal(f"{seat}'s choice: {error}") from None
    return accepted


def is_typed_roll(choice: Choice) -> bool:
    """Whether it answers a call for dice, with their faces or with “Roll for me”."""
    return {key.partition("-")[0] for key in choice} == {"face"}


def typed_faces(choice: Choice) -> list[int]:
    """What an answer types in, under `face`, `face-2` and so on."""
    faces = (choice.get(_face_key(number)) for number in range(1, len(choice) + 1))
    return [face for face in faces if face is not None]


def _face_key(number: int) -> str:
    return "face" if number == 1 else f"face-{number}"


def _ask_for_faces(dice: Throw, why: str) -> Question:
    parts = tuple(
        Part(
            _face_key(number),
            "Your roll" if dice.count == 1 else f"Die {number}",
            (Pick(None, "Roll for me"),),
            default=None,
            span=(dice.low, dice.high),
        )
        for number in range(1, dice.count + 1)
    )
    name = dice_name(dice.count, dice.sides, dice.low)
    return Question(TYPED_ROLL, f"Roll {name} for {why}.", parts, verb="Enter roll")


def _ask_for_face(sides: int, why: str) -> Question:
    # From 0, as games' own dice commands count.
    face = Part("face", "Your roll", (Pick(None, "Roll for me"),), default=None, span=(0, sides))
    return Question(TYPED_ROLL, f"Roll for {why}.", (face,), verb="Enter roll")
