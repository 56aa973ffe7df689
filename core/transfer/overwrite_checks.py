"""The reasons not to replace a file, each as the rest of a sentence about it."""

EDITED = "has been edited since Rosebook wrote it"
PARTED = "is of another campaign, or of a copy that has parted from this one"


def foreign(kind: str) -> str:
    return f"already exists, and is not a {kind} as Rosebook writes it"


def longer(theirs: int, ours: int) -> str:
    return f"goes up to entry {theirs}, and this would end at entry {ours}"


def other_readers(players: bool) -> str:
    if players:
        return "is the players' copy, and this would put the Narrator's secrets in its place"
    return "is the Narrator's copy, and this would hold only what players may see"
