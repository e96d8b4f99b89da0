import pytest

from encounters.game_chat import RANDOM, read_chat, seats_called, unclear_lines

D20 = (1, 20)


@pytest.mark.parametrize(
    ("line", "roll"),
    [
        ("Random! Ana Reed rolls a 612.", ("Ana Reed", 612, RANDOM, "")),
        ("[21:04]Random! You roll a \ue0b00.", ("", 0, RANDOM, "21:04")),
        ("[9:04 p.m.] Random! You roll an 8 (out of 20).", ("", 8, D20, "9:04 p.m.")),
        ("Random! Ana Reed\ue05dBalmung rolls a 🎲 7.", ("Ana Reed@Balmung", 7, RANDOM, "")),
        ("Random! Y'mira Tia-Lo＠Odin rolls a 7.", ("Y'mira Tia-Lo@Odin", 7, RANDOM, "")),
        ("[21:04](\ue091★Ana Reed) Random! (1-20) 13", ("Ana Reed", 13, D20, "21:04")),
        ("((2Ana Reed)) Random! 589", ("Ana Reed", 589, RANDOM, "")),
        ("[CWLS1]<Ana ReedOdin> Random! (1-20)\ue0b0 4", ("Ana ReedOdin", 4, D20, "")),
        ("Random! (1-20) 13", ("", 13, D20, "")),
        ("[21:04]Du würfelst eine \ue0b0612.", ("", 612, RANDOM, "21:04")),
        ("Ana Reed hat mit dem 20-seitigen Würfel eine 13 gewürfelt!", ("Ana Reed", 13, D20, "")),
        ("(Ana Reed) Würfeln! (1-20) 13", ("Ana Reed", 13, D20, "")),
        ("Ana Reed jette les dés et obtient 612\xa0!", ("Ana Reed", 612, RANDOM, "")),
        ("Lancer d'un dé 20 ! Vous obtenez un 13 !", ("", 13, D20, "")),
        ("(Ana Reed) Lancer d'un dé 20 ! 13", ("Ana Reed", 13, D20, "")),
        ("Ana-ArgentDawn rolls 17 (1-20)", ("Ana-ArgentDawn", 17, D20, "")),
        ("09:04:11 PM Åsa rolls 17 (1-20)", ("Åsa", 17, D20, "09:04:11 PM")),
        ("12/29 21:04:11.123  Ana rolls 5 (1-100)", ("Ana", 5, (1, 100), "12/29 21:04:11.123")),
        ("[21:04:11] [Ana] rolls 17 (1-20)", ("Ana", 17, D20, "21:04:11")),
        ("Ana obtient un 17 (1-20).", ("Ana", 17, D20, "")),
        ("Ana würfelt. Ergebnis: 17 (1-20)", ("Ana", 17, D20, "")),
        ("|cff9d9d9d[21:04]|r |cFFFFFF00Ana rolls 17 (1-20)|r", ("Ana", 17, D20, "21:04")),
        ("|Hplayer:Ana:7|h[|cnRED:Ana|r]|h rolls ||cff00ff0017||r (1-20)", ("Ana", 17, D20, "")),
        ("|TInterface/Dice:0|t |A:dice:9:9|aAna rolls 17 (1-20)", ("Ana", 17, D20, "")),
        ("\x1b[1;33mRandom! Ana Reed rolls a 612.\x1b[0m", ("Ana Reed", 612, RANDOM, "")),
        ("\ufeff Ana\xa0rolls\t１７ (1–20)\r\n", ("Ana", 17, D20, "")),
    ],
)
def test_a_games_roll_is_found_among_chatter(line, roll):
    assert read_chat(f"Bo: 20\n{line}\n[21:05](Cy Vale) brb 5") == [roll]
    assert unclear_lines(line) == []


@pytest.mark.parametrize(
    "line",
    [
        "Ana Reed: Random! Bo Lind rolls a 999.",
        "(Ana Reed) Random! Bo Lind rolls a 999.",
        "[Party] [Ana]: Bo rolls 20 (1-20)",
        "|Hchannel:party|h[Party]|h |Hplayer:Ana|h[|cffc79c6eAna|r]|h: Bo rolls 20 (1-20)",
        "Ana Reed rolls Need on the sword. 57!",
        "Ana rolls 5 barrels downhill.",
        "[21:04] Ana: 612",
        "612\nnice one",
        "6.5",
    ],
)
def test_talk_is_no_roll(line):
    assert read_chat(line) == unclear_lines(line) == []


@pytest.mark.parametrize(
    "line",
    [
        "Ana rolls 17 (1-20) to hit",
        "[21:04] [System] Ana rolls 17 (1-20)",
        "Ana rolls a 6 sided die across the bar.",
        "(Ana Reed) Random! (1-20) 13 ouch",
        "Random! Ana Reed rolls a 612. plus 2",
        "Random! Ana Reed rolls a 5. Random! Bo Lind rolls a 7.",
    ],
)
def test_a_line_with_more_than_a_roll_is_not_guessed_at(line):
    assert (read_chat(line), unclear_lines(f"Bo: hello\n{line}")) == ([], [line])


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("1,000", [("", 1000)]),
        ("3 4, -1", [("", 3), ("", 4), ("", -1)]),
        ("Imp 2 612\nana: 5", [("Imp 2", 612), ("ana", 5)]),
    ],
)
def test_numbers_can_be_typed(text, rolls):
    assert [(roll.who, roll.face) for roll in read_chat(text)] == rolls


SEATS = ["Ana Reed", "Ana Stone", "Bo", "Cy", "Cy 2", "Y'mira Tia-Lo", "Åsa Lind", "Di McRae"]


@pytest.mark.parametrize(
    ("who", "seats"),
    [
        *((who, ["Ana Reed"]) for who in ["ana reed", "Ana Reed@Odin", "Ana ReedOdin", "A. Reed"]),
        *((who, ["Ana Reed"]) for who in ["Ana Reed Odin", "Ana R.", "Ana R.Odin", "Reed"]),
        *((who, ["Bo"]) for who in ["Bo-Azjol-Nerub", "Bo-Argent Dawn", "Bo Lind@Odin"]),
        *((who, ["Y'mira Tia-Lo"]) for who in ["Y’mira Tia-Lo", "Y'mira Tia-LoOdin"]),
        ("Di McRaeOdin", ["Di McRae"]),
        ("Asa-Silvermoon", ["Åsa Lind"]),
        ("Ana-Silvermoon", ["Ana Reed", "Ana Stone"]),
        ("Cy-Silvermoon", ["Cy", "Cy 2"]),
        ("cy 2", ["Cy 2"]),
        ("Ana Smith", []),
        ("Bob", []),
    ],
)
def test_a_name_in_the_game_finds_its_seat(who, seats):
    assert seats_called(who, SEATS) == seats
