"""Whatever looks like an attempt at --secret is taken as that, or refused."""

import shlex

import pytest
from rosebook.cli.prompt.tokenizer import split
from rosebook.cli.serve.commands import NARRATOR, CommandRequest, CommandRunner
from rosebook.core import Refusal
from support import shell

TAKEN = [
    *("--secret", "–Secret", "—SECRET", "−secret", "\u2011\u2011secret", "-secret", "--Secret", "---secret", "/secret"),
    *("-- secret", "– secret", "- - secret", "- secret", "--secret.", "(--secret)", "–secret!", "-- --secret"),
    *('--why "x" –secret', "-- secret --why x", '--why "x --secret"', "–secret --why x"),
]
REFUSED = ["--secrte", "–secrte", "-sekret", "—sercet", "-- scret", "-sec", "–secrets", "–secret=yes", "--why --secret"]
LINES = ["note The miller lies", 'note "The miller lies"', "scene The mill", "roll 3d6", "damage Aria 3"]
LINES += ["insert 5 note The miller lies", "amend 6 note The miller lies"]
splitters = pytest.mark.parametrize("splitter", [shlex.split, split], ids=["shell", "prompt"])


def seen_by_players(table):
    return table.text("log --players")


@splitters
@pytest.mark.parametrize("line", LINES)
def test_any_spelling_keeps_the_entry_from_the_players(table, splitter, line):
    table.given("note Rain --secret")
    before = seen_by_players(table)
    for flag in TAKEN:
        status, out, err = shell(splitter(f"{line} {flag}"), table.campaign)
        assert status == 0, (flag, err)
        assert "secret" not in out.lower().replace("(secret)", ""), flag
        assert seen_by_players(table) == before, flag


@splitters
@pytest.mark.parametrize("line", LINES)
def test_a_doubtful_spelling_records_nothing(table, splitter, line):
    table.given("note Rain")
    for flag in REFUSED:
        assert table.refused(splitter(f"{line} {flag}")), flag


@splitters
@pytest.mark.parametrize(
    "line", ["note He lies--secret", "note He lies—secret", "note -- secret He lies", 'note "--secret He lies"']
)
def test_a_flag_that_may_be_part_of_the_text_is_refused(table, splitter, line):
    assert "looks like --secret" in table.refused(splitter(line))


@pytest.mark.parametrize(
    "line",
    ["roll 3d6 # lying? --secret", 'note "He lies" # really –Secret', 'note "He lies"-secret', 'note "Lies --secret"'],
)
def test_a_comment_or_a_quote_does_not_swallow_it(table, line):
    before = seen_by_players(table)
    assert shell(split(line), table.campaign)[0] == 0
    assert seen_by_players(table) == before


def test_a_misspelling_in_a_comment_is_refused():
    with pytest.raises(Refusal, match="looks like --secret"):
        split("roll 3d6 # lying? --secrte")


@splitters
@pytest.mark.parametrize(
    "text",
    [
        *("the secret door", "a secret she keeps", "it is top-secret", "the hall - secret doors and all", "secret"),
        *("he left – secretly", "a half-secret cult", "the camp - secure", "the way—secret and dark—is long"),
        *("- secret door found", "open/secret"),
    ],
)
def test_prose_about_secrets_is_an_open_note(table, splitter, text):
    assert shell(splitter(f"note {text}"), table.campaign)[0] == 0
    assert text in seen_by_players(table)


@pytest.mark.parametrize("line", ["note He lies –Secret", "note He lies -- secret", "roll 3d6 # lying? --secret"])
def test_the_pages_command_box_takes_it_too(table, line):
    before, runner = seen_by_players(table), CommandRunner(table.campaign)
    assert runner.execute(NARRATOR, CommandRequest(id="first", line=line)).entry == 6
    assert seen_by_players(table) == before


FREE_TEXTS = [
    *(("blue-rose", "note", "he is the traitor"), ("blue-rose", "scene", "The"), ("blue-rose", "roll", "3d6")),
    *(("blue-rose", "thread open", "Keep it"), ("arc", "session start", "A"), ("arc", "omen add", "The wells")),
    *(("arc", "spell add Ila", "Dark"), ("redwood", "give Ila", "old"), ("arc", "insert 2 note", "a")),
    *(("redwood", "amend 3 note", "a"), ("blue-rose", "act Ila move", "to the")),
    ("blue-rose", "relationship rewrite Ila Bo", "She keeps my"),
]


@splitters
@pytest.mark.parametrize(("system", "command", "text"), FREE_TEXTS)
def test_a_last_word_of_secret_is_text_only_in_quotes(new_table, splitter, system, command, text):
    table = new_table(system)
    table.given("add Ila\nnote Rain" + ("\nrelationship form Ila Bo" if system == "blue-rose" else ""))
    for word in ("secret", "Secret.", "secret --why x"):
        assert "Type --secret for the one" in table.refused(splitter(f"{command} {text} {word}"))
    assert shell(splitter(f'{command} "{text} secret"'), table.campaign)[0] == 0
    assert f"{text} secret".removeprefix("3d6 ") in seen_by_players(table)


@splitters
@pytest.mark.parametrize(
    "line",
    [
        *("session start secret", "act Aria defend secret", "roll 3d6 secretly", 'note "He lies" secret'),
        *("define talent Dark secret test=1", "note Lies --about Kel secret"),
    ],
)
def test_it_has_two_readings_wherever_it_could_be_text(table, splitter, line):
    assert "Type --secret for the one" in table.refused(splitter(line))


def test_it_is_text_once_the_option_is_given_and_in_a_form(table):
    assert "(secret) Note: it is a secret." in table.text("note it is a secret --secret")
    runner = CommandRunner(table.campaign)
    request = CommandRequest(id="first", move="note", form={"text": ["she keeps a secret"]})
    assert runner.execute(NARRATOR, request).entry == 7
    assert "she keeps a secret" in seen_by_players(table)
