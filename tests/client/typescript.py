"""Writes TypeScript that compiles only if a JSDoc typedef matches a msgspec type."""

import json

from msgspec import inspect

_PLAIN = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.DateType: "string",
    inspect.DateTimeType: "string",
    inspect.NoneType: "null",
}
_LISTS = (inspect.ListType, inspect.VarTupleType)


def write_type(kind):
    """The JSON that msgspec makes of a type."""
    if isinstance(kind, inspect.StructType) and not kind.array_like:
        fields = [f"{name}: {write_type(field)}" for name, field in _fields(kind).items()]
        return f"{{ {', '.join(fields)} }}"
    if isinstance(kind, inspect.NamedTupleType | inspect.StructType):
        return f"[{', '.join(write_type(field.type) for field in kind.fields)}]"
    if isinstance(kind, inspect.TupleType):
        return f"[{', '.join(map(write_type, kind.item_types))}]"
    if isinstance(kind, _LISTS):
        return f"Array<{write_type(kind.item_type)}>"
    if isinstance(kind, inspect.DictType):
        return f"Record<string, {write_type(kind.value_type)}>"
    if isinstance(kind, inspect.UnionType):
        return " | ".join(map(write_type, kind.types))
    if isinstance(kind, inspect.LiteralType):
        return " | ".join(map(json.dumps, kind.values))
    return _PLAIN[type(kind)]


def write_field_checks(kind, typedef, path, unread):
    """A statement for each object within the type, which fails on a field of one side only."""
    members = kind.types if isinstance(kind, inspect.UnionType) else [kind]
    typedef = f"NonNullable<{typedef}>"
    fields = {}
    for member in members:
        if isinstance(member, _LISTS):
            yield from write_field_checks(member.item_type, f"{typedef}[number]", path, unread)
        elif isinstance(member, inspect.DictType):
            yield from write_field_checks(member.value_type, f"{typedef}[string]", path, unread)
        elif isinstance(member, inspect.StructType) and not member.array_like:
            fields |= _fields(member)
    fields = {name: field for name, field in fields.items() if not unread(path, name)}
    if fields:
        names = json.dumps(dict.fromkeys(fields, 1))
        yield f"({names}) satisfies Record<keyof {typedef}, 1>;"
    for name, field in fields.items():
        yield from write_field_checks(field, f'{typedef}["{name}"]', name, unread)


def _fields(struct):
    tag = {struct.tag_field: inspect.LiteralType((struct.tag,))} if struct.tag_field else {}
    return tag | {field.encode_name: field.type for field in struct.fields}
