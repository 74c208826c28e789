"""Compiles `games.engine.shared` to the JavaScript module that the browser plays by.

PScript does the work. Structs, `match` and keyword arguments are beyond it, so they are first
rewritten in the Python that it takes. A struct becomes a plain object, as it is in JSON.
"""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeGuard

import msgspec

from games.engine import shared

# Under the static files. `engine.d.ts` beside it gives the types.
MODULE = "js/common/engine.js"
# Python needs these for sets and dictionaries, and JavaScript would never call them.
_PYTHON_ONLY = {"__eq__", "__hash__", "__repr__", "_contents"}
# What the modules import from outside, and what the rewriting calls.
_PRELUDE = """
const cache = (make) => make;
const assert_never = (value) => { throw new TypeError(JSON.stringify(value)); };
const has_tag = (value, tags) => tags.includes(value?.type);
const struct = (members, fields) => Object.assign(Object.create(members), fields);
const replace = (old, changes) => Object.assign(struct(Object.getPrototypeOf(old), old), changes);
const members = (methods, properties) => {
  for (const name in properties) Object.defineProperty(methods, name, { get: properties[name] });
  return methods;
};
"""


def compile_engine() -> str:
    # Imported here, since only the first start of a release needs it.
    import pscript

    trees = _read_modules()
    imported = {name: _imported_by(tree) & trees.keys() for name, tree in trees.items()}
    whole = [
        node
        for name in TopologicalSorter(imported).static_order()
        for node in _Rewriter(import_module(name)).visit(trees[name]).body
    ]
    _require_distinct_names(whole)
    source = ast.unparse(ast.fix_missing_locations(ast.Module(whole, [])))
    script = pscript.py2js(source, docstrings=False)
    public = sorted(name for name in script.meta["vars_defined"] if not name.startswith("_"))
    return f"{_PRELUDE}{script}\nexport {{ {', '.join(public)} }};\n"


def _read_modules() -> dict[str, ast.Module]:
    folder = Path(shared.__file__).parent
    names = {path: path.relative_to(folder).with_suffix("") for path in folder.rglob("[!_]*.py")}
    return {
        ".".join((shared.__name__, *name.parts)): ast.parse(path.read_text("utf-8"))
        for path, name in sorted(names.items())
    }


def _imported_by(tree: ast.Module) -> set[str]:
    """The modules that it takes a name from, or uses as `module.name`."""
    found = set()
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.module:
            found.add(node.module)
            for alias in node.names:
                module = getattr(import_module(node.module), alias.name, None)
                parts = vars(module).values() if isinstance(module, ModuleType) else ()
                found |= {getattr(part, "__module__", "") for part in parts}
    return found


def _require_distinct_names(nodes: list[ast.stmt]) -> None:
    targets = [getattr(node, "targets", [getattr(node, "target", node)])[0] for node in nodes]
    names = Counter(getattr(each, "id", getattr(each, "name", None)) for each in targets)
    if twice := [name for name, count in names.items() if name and count > 1]:
        raise ValueError(f"The shared modules define {twice[0]} twice.")


def _parse(source: str) -> Any:
    return ast.parse(source).body[0]


def _is_property(method: ast.FunctionDef) -> bool:
    return "property" in map(ast.unparse, method.decorator_list)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, module: ModuleType) -> None:
        self.names = vars(module)

    def visit_Import(self, node: ast.Import) -> None:
        return None

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        return None

    def visit_Module(self, node: ast.Module) -> ast.AST:
        """PScript would keep a module's docstring."""
        return self.generic_visit(ast.Module(node.body[bool(ast.get_docstring(node)) :], []))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return None if ast.unparse(node.annotation) == "TypeAlias" else self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | None:
        if node.name in _PYTHON_ONLY:
            return None
        parts = list(ast.walk(node))
        local = {part.arg for part in parts if isinstance(part, ast.arg)}
        local |= {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}
        if hidden := local & {part.attr for part in parts if self._is_in_module(part)}:
            raise ValueError(f"In the browser, {node.name} would hide {hidden.pop()}.")
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """`events.Moved` becomes `Moved`."""
        return ast.Name(node.attr) if self._is_in_module(node) else self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST | list[ast.AST] | None:
        """A struct or a named tuple becomes a function that makes one."""
        defined = self.names[node.name]
        if issubclass(defined, tuple):
            fields = ", ".join(defined._fields)
            return [_parse(f"def {node.name}({fields}): return ({fields})")]
        if not issubclass(defined, msgspec.Struct):
            return self.generic_visit(node)
        if node.name.endswith("Command") or node.name.startswith("_"):
            # The browser writes its commands as JSON.
            return None
        return self._struct(node, defined)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = ast.unparse(node.func)
        if called == "isinstance":
            return self._has_tag(node.args[0], node.args[1])
        self.generic_visit(node)
        if not node.keywords:
            return node
        if called != "replace" and not isinstance(self._value_of(called), type):
            raise ValueError(f"{called} cannot take keyword arguments in the browser.")
        names: list[ast.expr | None] = [ast.Constant(each.arg) for each in node.keywords]
        changes = ast.Dict(names, [each.value for each in node.keywords])
        old = node.args[0] if called == "replace" else ast.Call(node.func, node.args, [])
        return ast.Call(ast.Name("replace"), [old, changes], [])

    def visit_Match(self, node: ast.Match) -> list[ast.stmt]:
        """It becomes `if` and `elif`, on the subject's tag."""
        rest: list[ast.stmt] = []
        for case in reversed(node.cases):
            body = self.generic_visit(ast.Module(case.body, [])).body  # type: ignore[attr-defined]
            match case:
                case ast.match_case(ast.MatchAs(None, None), None):
                    rest = body
                case ast.match_case(ast.MatchOr(patterns), None):
                    rest = [self._branch(node.subject, patterns, body, rest)]
                case ast.match_case(ast.MatchClass() as pattern, None):
                    rest = [self._branch(node.subject, [pattern], body, rest)]
                case _:
                    raise ValueError(f"The browser cannot match {ast.unparse(case.pattern)}.")
        return rest

    def _branch(
        self, subject: ast.expr, patterns: list[Any], body: list[ast.stmt], rest: list[ast.stmt]
    ) -> ast.If:
        fields = self._value_of(ast.unparse(patterns[0].cls)).__struct_fields__
        captures = [
            _parse(f"{capture.name} = {ast.unparse(subject)}.{field}")
            for capture, field in zip(patterns[0].patterns, fields, strict=False)
        ]
        test = self._has_tag(subject, *(pattern.cls for pattern in patterns))
        return ast.If(test, captures + body, rest)

    def _has_tag(self, value: ast.expr, *kinds: ast.expr) -> ast.expr:
        names = [name for kind in kinds for name in ast.unparse(kind).split(" | ")]
        tags = [self._value_of(name).__struct_config__.tag for name in names]
        test: ast.expr = _parse(f"has_tag({ast.unparse(self.visit(value))}, {tags})").value
        return test

    def _struct(self, node: ast.ClassDef, defined: type[msgspec.Struct]) -> list[ast.AST]:
        name, tag = node.name, defined.__struct_config__.tag
        fields = msgspec.structs.fields(defined)
        parameters = ", ".join(
            field.name + ("" if field.required else f"={field.default!r}") for field in fields
        )
        values = [f"'type': {tag!r}"] * bool(tag) + [f"{f.name!r}: {f.name}" for f in fields]
        made = f"{{{', '.join(values)}}}"
        functions = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        if not functions:
            return [_parse(f"def {name}({parameters}): return {made}")]
        methods, properties = (
            ", ".join(f"{f.name!r}: _{name}_{f.name}" for f in functions if _is_property(f) is kind)
            for kind in (False, True)
        )
        for function in functions:
            function.name, function.decorator_list = f"_{name}_{function.name}", []
        return [
            *map(self.visit, functions),
            _parse(f"_{name} = members({{{methods}}}, {{{properties}}})"),
            _parse(f"def {name}({parameters}): return struct(_{name}, {made})"),
        ]

    def _is_in_module(self, node: ast.AST) -> TypeGuard[ast.Attribute]:
        owner = ast.unparse(node.value) if isinstance(node, ast.Attribute) else ""
        return isinstance(self.names.get(owner), ModuleType)

    def _value_of(self, dotted: str) -> Any:
        module, _, name = dotted.rpartition(".")
        return getattr(self.names.get(module), name, None) if module else self.names.get(name)
