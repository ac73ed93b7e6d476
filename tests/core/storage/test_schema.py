"""Every stored field, with its type, limits and default. A default that is left out of a file is format too.

`schema.txt` may only gain optional fields. For anything else a format needs its next version.
After such an addition, write it anew with `python -m tests.core.storage.test_schema`.
"""

from pathlib import Path

from msgspec import NODEFAULT, inspect
from msgspec.structs import asdict

from core.base.codec import encode
from core.model.evenings import Evening
from core.storage.draft_file import draft_type
from core.storage.entries import decision_type, events_type, state_type
from core.storage.library_records import LIBRARY
from core.storage.records import SESSION
from tests.table import SYSTEMS

SNAPSHOT = Path(__file__).with_name("schema.txt")


def described(kind):
    if isinstance(kind, inspect.CustomType):
        return kind.cls.__name__
    limits = (f"{name}={value}" for name, value in asdict(kind).items() if isinstance(value, int | str))
    return " ".join([type(kind).__name__.removesuffix("Type").lower(), *limits])


def default_of(field):
    if field.default is NODEFAULT and field.default_factory is NODEFAULT:
        return "required" if field.required else "left out"
    return f"default {encode(field.default_factory() if field.default is NODEFAULT else field.default).decode()}"


def lines_of(path, kind):
    match kind:
        case inspect.StructType():
            path += f"<{kind.tag_field}={kind.tag}>" if kind.tag else ""
            # A draft can hold any command, and those are listed with the decisions.
            if " draft" in path and ".command<" in path:
                yield f"{path}: command"
                return
            yield f"{path}: object"
            for field in kind.fields:
                yield f"{path}.{field.encode_name}: {default_of(field)}"
                yield from lines_of(f"{path}.{field.encode_name}", field.type)
        case inspect.UnionType():
            yield from (line for each in kind.types for line in lines_of(path, each))
        case inspect.EnumType() | inspect.LiteralType():
            choices = kind.cls if isinstance(kind, inspect.EnumType) else kind.values
            yield from (f"{path}: {encode(each).decode()}" for each in choices)
        case _:
            yield f"{path}: {described(kind)}"
            if isinstance(kind, inspect.DictType):
                yield from lines_of(f"{path}{{key}}", kind.key_type)
                yield from lines_of(f"{path}{{}}", kind.value_type)
            elif isinstance(kind, inspect.VarTupleType):
                yield from lines_of(f"{path}[]", kind.item_type)
            elif isinstance(kind, inspect.TupleType):
                yield from (line for at, each in enumerate(kind.item_types) for line in lines_of(f"{path}[{at}]", each))


def schema():
    """A line for each place in a file, so that it does not depend on what the classes are called."""
    facts = {"versions": [f"{each.name} {each.version}" for each in (SESSION, LIBRARY)]}
    parts = {"state": state_type, "events": events_type, "draft": draft_type, "decision": decision_type}
    kinds = {f"{system} {name}": kind(system) for system in SYSTEMS for name, kind in parts.items()}
    for name, kind in (kinds | {"evening": Evening}).items():
        for line in lines_of(name, inspect.type_info(kind)):
            path, _colon, fact = line.partition(": ")
            facts.setdefault(path, []).append(fact)
    return [f"{path}: {'; '.join(each)}" for path, each in sorted(facts.items())]


def test_the_stored_types_are_the_ones_written_down():
    assert schema() == SNAPSHOT.read_text("utf-8").splitlines()


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(schema()) + "\n", "utf-8")
