import pytest

from freecell_site.serving.bundling import bundle, without_comments, without_spaces
from tests.client.node import run_node


def test_only_comments_on_their_own_lines_go():
    source = (
        '/**\n * Why.\n */\n  // Why.\n  const a = "http://b /* c */";\n  /** @type {X} */ (d);\n'
    )
    assert without_comments(source) == 'const a = "http://b /* c */";\n/** @type {X} */ (d);\n'


@pytest.mark.parametrize(
    ("source", "tight"),
    [
        ('const a = f(1, "b  c") + `d ${e ? 1 : 2}`;', 'const a=f(1,"b  c")+`d ${e ? 1 : 2}`;'),
        ("a = b - -c + +d - 1;", "a=b- -c+ +d-1;"),
        ("if (a) {\nb(); // Why.\n}\nelse c", "if(a){b();}\nelse c\n"),
        ("return /** @type {A} */ b;", "return b;"),
        ("a = /[ '] b/.test(c);", "a = /[ '] b/.test(c);\n"),
        ("static #a = 1 .toFixed();", "static #a=1 .toFixed();"),
    ],
)
def test_spaces_go_only_where_they_mean_nothing(source, tight):
    assert without_spaces(source) == tight


def test_a_bundle_runs_each_module_once_and_keeps_their_names_apart(tmp_path):
    modules = {
        "count.js": "const name = [];\nexport const add = (item) => name.push(item);\n",
        "one.js": 'var name = await add(1);\nimport { add } from "./count.js";\nexport { name };\n',
        "main.js": 'import {\n  add as push,\n} from "./count.js";\n'
        'import * as one from "./one.js";\n'
        "console.log(one.name, await push(2));\n",
    }
    for name, source in modules.items():
        (tmp_path / name).write_text(source)
    (tmp_path / "bundle.mjs").write_text(bundle(tmp_path, "main.js"))
    assert run_node("bundle.mjs", cwd=tmp_path).stdout == "1 2\n"


@pytest.mark.parametrize(
    "source",
    ["a = `b\n  c`;", "a = `b\n// c\n`;", "a = `${`b\n  c`}`;", 'f("`", `\n  `, "`");', '"\\\n b"'],
)
def test_a_string_that_spans_lines_is_refused(source):
    with pytest.raises(ValueError, match="must end on the line"):
        without_comments(source)


def test_strings_on_one_line_are_kept():
    source = 'a = `http://${b ? `${c({ d: "}" })}` : "e"} \\` $`; // `\nf("`");\n'
    assert without_comments(source) == source


@pytest.mark.parametrize(
    "source",
    [
        "export let a = 1;",
        "let a = 1;\nexport { a };",
        "export default 1;",
        "export const { a } = b;",
        "export const a = f(1, 2),\nb = 2;",
        "export function* a() {}",
        "const a = 1;\nexport { a as b };",
        'export { a } from "./b.js";',
        'import a from "./b.js";',
        'import { a } from "b";',
        'import "./b.js";',
        'import { a } from "./main.js";',
        'await import("./b.js");',
        'await import("../effects/unlisted.js");',
        "f(import.meta.url);",
    ],
)
def test_any_other_form_is_refused(tmp_path, source):
    (tmp_path / "main.js").write_text('import * as one from "./one.js";\n')
    (tmp_path / "one.js").write_text(source + "\n")
    with pytest.raises(ValueError, match="cannot be bundled"):
        bundle(tmp_path, "main.js")
