"""One edit to a JSON document, as a person or a faulty program might make it."""

from copy import deepcopy

_BY_KIND = {
    int: (0, 1, 2, 3, 7, 20, 999, 2**30 - 1, 2**36 - 1, -1, 2**63),
    str: ("", " ", "x" * 40, "a\nb", "\ud800", "\0", "building", "last-chance", "over", "dead"),
}
_ANY = (None, True, 1.5, float("inf"), "x", [], {}, [[]], {"x": 1})


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def tampered(document, chance):
    document = deepcopy(document)
    holder, key = chance.choice(list(_places(document)))
    edit = chance.choice(("drop", "repeat", "any", "like", "like", "like"))
    if edit == "drop":
        del holder[key]
    elif edit == "repeat" and isinstance(holder, list):
        holder.append(holder[key])
    else:
        holder[key] = chance.choice(
            _BY_KIND.get(type(holder[key]), _ANY) if edit != "any" else _ANY
        )
    return document
