import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rosebook.cli.prompt.tokenizer import LONGEST_LINE, split
from rosebook.core import Refusal


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("  test Aria\tdex ", ["test", "Aria", "dex"]),
        ("rosebook next", ["next"]),
        ("$ rosebook next", ["next"]),
        ("", []),
        ('# a "comment', []),
        ("damage Aria 3  # it's \"sore", ["damage", "Aria", "3"]),
        ("undo #12", ["undo", "#12"]),
        ("test O'Brien dex --vs D'Arcy str", ["test", "O'Brien", "dex", "--vs", "D'Arcy", "str"]),
        ("heal Aria 2 --why 'Kel's herbs'", ["heal", "Aria", "2", "--why", "Kel's herbs"]),
        ("add Wren weapons=“heavy blade” \u2018a b’", ["add", "Wren", "weapons=heavy blade", "a b"]),
        ("test Aria dex –tn 11 —mod –1", ["test", "Aria", "dex", "--tn", "11", "--mod", "–1"]),
        (r"add --from C:\games\new.csv", ["add", "--from", r"C:\games\new.csv"]),
        (r'note "She said \"no\""', ["note", 'She said "no"']),
        ('note "The bridge" # a comment', ["note", "The bridge"]),
        ("note Aria's sword --secret", ["note", "Aria's sword", "--secret"]),
        ("note --secret 'tis the dwarves' hall", ["note", "--secret", "'tis the dwarves' hall"]),
        ('note "Run," she said -- at -3, in room # 4', ["note", '"Run," she said -- at -3, in room # 4']),
        ("note the plan —secret", ["note", "the plan", "--secret"]),
        ("note the plan -Secret", ["note", "the plan", "-Secret"]),
        ('amend 3 note a 6" blade', ["amend", "3", "note", 'a 6" blade']),
    ],
)
def test_a_line_is_split_as_it_was_meant(line, words):
    assert split(line) == words


@given(st.lists(st.text("ab '\"\\’“#=é", max_size=8), max_size=4))
def test_a_line_quoted_for_a_shell_is_split_as_the_shell_would(words):
    assert split(shlex.join(["heal", *words])) == ["heal", *words]


@pytest.mark.parametrize(
    ("line", "cause"),
    [('scene "The mill', "never closed"), ("x" * (LONGEST_LINE + 1), "too long")],
    ids=["quote", "length"],
)
def test_a_bad_line_is_refused(line, cause):
    with pytest.raises(Refusal, match=cause):
        split(line)
