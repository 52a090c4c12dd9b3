"""Says in plain words what pydantic has found wrong."""

from pydantic_core import ErrorDetails

from tischrunde.core.text import Text, UserError


def shown(value: object) -> str:
    """Enough of a wrong value to recognise it."""
    try:
        return str(value)[:40]
    except (ValueError, RecursionError):  # A number with thousands of digits, or tables without end.
        return "…"


def place_of(error: ErrorDetails) -> str:
    # Entries are counted from 1, as people count them. Pydantic's own labels of union members hold brackets.
    parts = (
        f"[{part + 1}]" if isinstance(part, int) else f".{part[:80]}" for part in error["loc"] if "[" not in str(part)
    )
    return "".join(parts).lstrip(".")


def cause_of(error: ErrorDetails) -> Text:
    context, kind = error.get("ctx", {}), error["type"]
    if isinstance(context.get("error"), UserError):
        text: Text = context["error"].text
        return text
    if kind == "missing":
        return Text("This entry is missing.")
    if error["input"] is None or (error["input"] == "" and "min_length" in context):
        return Text("This must not be empty.")
    if kind in ("literal_error", "union_tag_invalid"):
        word, words = context.get("tag", error["input"]), context.get("expected") or context["expected_tags"]
        return Text("“{word}” is unknown. Possible are: {words}.", word=shown(word), words=words.replace(" or ", ", "))
    if kind in ("extra_forbidden", "string_pattern_mismatch"):
        return Text("This entry is unknown.")
    for bound in ("ge", "min_length"):
        if bound in context:
            return Text("This is too little; the minimum is {limit}.", limit=context[bound])
    for bound in ("le", "max_length"):
        if bound in context:
            return Text("This is too much; the limit is {limit}.", limit=context[bound])
    expected = {
        "int": Text("a whole number"),
        "float": Text("a number"),
        "finite": Text("a number"),
        "bool": Text("true or false"),
        "string": Text("a text in quotes"),
        "list": Text("a list in square brackets"),
        "tuple": Text("a list in square brackets"),
    }.get(kind.split("_")[0], Text("a table of keys and values"))
    return Text("Expected {expected}, but found “{found}”.", expected=expected, found=shown(error["input"]))
