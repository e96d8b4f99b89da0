"""A hunt as it stands: who is in it, in what order, and in what shape."""

from collections.abc import Sequence

from msgspec import Struct

from rulesets.engine.contract import Illegal, Result, State, Table

from .sheets import ATTACK_WINDOWS, Debuff, HunterSheet, HuntOptions, MonsterSheet, Windows

MOST_SEATS = 40


class Combatant(Struct, kw_only=True, omit_defaults=True, eq=False, tag=str.lower):
    name: str
    number: int  # in seat order
    hp: int
    max_hp: int
    initiative: list[int] = []  # the roll, then any that broke a tie
    debuffs: dict[Debuff, int | None] = {}  # own turns left, or None until cleansed
    dodging: bool = False
    owes_turn: bool = False
    skipped: bool = False
    benched: bool = False
    gone: bool = False  # kept, since an action under way may still refer to them

    @property
    def is_standing(self) -> bool:
        """Whether they take turns and can be targeted."""
        return self.hp > 0 and not self.benched and not self.gone

    @property
    def is_petrified(self) -> bool:
        return "petrifaction" in self.debuffs

    @property
    def can_assist(self) -> bool:
        return self.is_standing and not (self.is_petrified or self.owes_turn or self.skipped)

    @property
    def windows(self) -> Windows:
        return ATTACK_WINDOWS

    def fall(self) -> None:
        self.hp = 0
        self.debuffs.clear()
        self.dodging = self.owes_turn = self.skipped = False


class Hunter(Combatant, kw_only=True):
    sheet: HunterSheet
    enmity: int
    in_range: bool = True
    potent_spent: bool = False
    manaless_turns: int = 0  # own turns that must end before the next spell

    def fall(self) -> None:
        super().fall()
        self.manaless_turns = 0


class Monster(Combatant, kw_only=True):
    sheet: MonsterSheet
    roll_bonus: int = 0
    damage_bonus: int = 0

    @property
    def windows(self) -> Windows:
        return self.sheet.windows


class HuntState(State, kw_only=True):
    options: HuntOptions
    order: list[Hunter | Monster] = []  # by initiative
    waiting: list[str] = []  # those whose turn in this round hasn't begun
    now: str | None = None  # whose turn it is
    acted: bool = False  # whether this turn's action is under way or done
    begun: bool = False
    rolling_initiative: bool = False
    interrupting: bool = False

    @property
    def is_sealed(self) -> bool:
        return self.options.pace == "sealed"

    @property
    def hides_hp(self) -> bool:
        return self.options.monster_hp == "words"

    @property
    def hunters(self) -> list[Hunter]:
        """Those standing, by initiative."""
        return [c for c in self.order if isinstance(c, Hunter) and c.is_standing]

    @property
    def monsters(self) -> list[Monster]:
        """Those standing, by initiative."""
        return [c for c in self.order if isinstance(c, Monster) and c.is_standing]

    @property
    def seats(self) -> list[Hunter | Monster]:
        return sorted(self.order, key=lambda combatant: combatant.number)

    def side_of(self, who: Combatant) -> Sequence[Combatant]:
        return self.hunters if isinstance(who, Hunter) else self.monsters

    def foes_of(self, who: Combatant) -> Sequence[Combatant]:
        return self.monsters if isinstance(who, Hunter) else self.hunters

    def named(self, name: str) -> Hunter | Monster:
        for combatant in self.order:
            if combatant.name == name:
                return combatant
        raise Illegal(f"Nobody called {name} is in this hunt.")

    def why_turn_is_lost(self, who: Combatant) -> str | None:
        """The rule that takes their coming turn away, if one does."""
        if who.skipped:
            return "turn_skipped"
        if who.owes_turn:
            return "turn_owed"
        if who.is_petrified and self.options.petrify_skips_turn:
            return "turn_petrified"
        return None

    def is_stopped(self, who: Combatant) -> bool:
        """Whether a command has cut their action short while its roll was being typed."""
        own_turn = who.name == self.now and not self.interrupting
        return not who.is_standing or (who.skipped and own_turn)

    def add_hunter(self, name: str, sheet: HunterSheet, number: int) -> Hunter:
        hp, enmity = sheet.plays_as.hp, sheet.plays_as.enmity
        hunter = Hunter(name=name, number=number, hp=hp, max_hp=hp, sheet=sheet, enmity=enmity)
        self.order.append(hunter)
        return hunter

    def add_monster(self, name: str, sheet: MonsterSheet, number: int) -> Monster:
        party = sum(isinstance(c, Hunter) and not c.gone for c in self.order)
        hp = sheet.hp_against(max(party, 1))
        monster = Monster(name=name, number=number, hp=hp, max_hp=hp, sheet=sheet)
        self.order.append(monster)
        return monster

    def end_if_won(self, table: Table) -> None:
        if self.interrupting:  # The rest of a prepared interrupt may yet bring help.
            return
        sides = {type(combatant) for combatant in self.order if combatant.is_standing}
        if len(sides) == 2:
            return
        self.result = Result(tuple(c.name for c in self.seats if type(c) in sides and not c.gone))
        if Hunter in sides:
            table.say("victory", "No monster is left standing. The hunters win.")
        elif Monster in sides:
            table.say("defeat", "No hunter is left standing. The monsters win.")
        else:
            table.say("draw", "Nobody is left standing, and nobody wins.")
