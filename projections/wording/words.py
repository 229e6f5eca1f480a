"""Small pieces of English grammar."""


def flag(name: str, is_set: bool, *, has_changed: bool = False) -> str:
    """`pinned`, `not pinned`, `no longer pinned`. A name like `can-parry` has a verb of its own."""
    verb, _, rest = name.partition("-")
    if verb == "can" and rest:
        return f"{'can' if is_set else 'cannot'} {rest}"
    if verb == "has" and rest:
        return f"{'has' if is_set else 'no longer has' if has_changed else 'has no'} {rest}"
    return name if is_set else f"{'no longer' if has_changed else 'not'} {name}"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def counted(number: int, noun: str) -> str:
    """`1 wound`, `7 wounds`. Give an irregular plural as `life/lives`."""
    one, _, many = noun.partition("/")
    return f"{number} {one if number == 1 else many or one + 's'}"


def owning(name: str) -> str:
    """`Ann's`, `Ross'`."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"
