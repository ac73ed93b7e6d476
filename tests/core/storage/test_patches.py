"""Any two values of the stored types: the patch from one to the other reads back as the other."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Raw, inspect

from core.base.codec import Codec, Picture
from core.base.values import Value
from core.storage.entries import state_type
from core.storage.patches import difference, patched
from tests.table import SYSTEMS

# Few enough that two values often share keys, in the same order or another.
WORDS = st.sampled_from(["a", "b", "1", "矢"])


def values_of(kind):
    match kind:
        case inspect.StructType():
            fields = {field.name: values_of(field.type) for field in kind.fields}
            required = {field.name for field in kind.fields if field.required}
            given_always = {name: each for name, each in fields.items() if name in required}
            optional = {name: each for name, each in fields.items() if name not in required}
            return st.fixed_dictionaries(given_always, optional=optional).map(lambda values: kind.cls(**values))
        case inspect.DictType():
            return st.dictionaries(values_of(kind.key_type), values_of(kind.value_type), max_size=3)
        case inspect.VarTupleType():
            return st.lists(values_of(kind.item_type), min_size=kind.min_length or 0, max_size=2).map(tuple)
        case inspect.TupleType():
            return st.tuples(*map(values_of, kind.item_types))
        case inspect.UnionType():
            return st.one_of(*map(values_of, kind.types))
        case inspect.EnumType():
            return st.sampled_from(kind.cls)
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
        case inspect.CustomType():
            return WORDS.map(Picture) if kind.cls is Picture else st.fractions(-2, 2, max_denominator=3)
    plain = {inspect.IntType: st.integers(1, 3), inspect.StrType: WORDS, inspect.BoolType: st.booleans()}
    return (plain | {inspect.NoneType: st.none(), inspect.DateType: st.dates()})[type(kind)]


def reads_back(old, new, kind):
    codec = Codec()
    patch = Raw(codec.encode(difference(old, new)))
    return codec.encode(patched(old, patch, kind, codec)) == codec.encode(new)


@pytest.mark.parametrize("system", SYSTEMS)
@given(data=st.data())
def test_between_any_two_states(system, data):
    states = values_of(inspect.type_info(state_type(system)))
    assert reads_back(data.draw(states), data.draw(states), state_type(system))


class Point(Value, frozen=True):
    x: int
    y: int = 0


class Token(Value, frozen=True, omit_defaults=True):
    at: Point | None = None
    marks: dict[str, Point | None] | None = None


@given(*[values_of(inspect.type_info(Token))] * 2)
def test_between_any_two_values_with_optional_structs(old, new):
    assert reads_back(old, new, Token)


def test_a_patch_holds_only_what_changed():
    old, new = Token(Point(1, 2), {"a": None, "b": None}), Token(Point(1, 3), {"b": None})
    assert difference(old, new) == {"at": {"y": [3]}, "marks": {"a": []}}
