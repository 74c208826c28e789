from freecell_site.serving.bundling import bundle, without_comments
from tests.client.node import run_node


def test_only_comments_on_their_own_lines_go():
    source = (
        '/**\n * Why.\n */\n  // Why.\n  const a = "http://b /* c */";\n  /** @type {X} */ (d);\n'
    )
    assert without_comments(source) == 'const a = "http://b /* c */";\n/** @type {X} */ (d);\n'


def test_a_bundle_runs_each_module_once_and_keeps_their_names_apart(tmp_path):
    modules = {
        "count.js": "const name = [];\nexport const add = (item) => name.push(item);\n",
        "one.js": 'import { add } from "./count.js";\nvar name = add(1);\nexport { name };\n',
        "main.js": 'import {\n  add as push,\n} from "./count.js";\n'
        'import * as one from "./one.js";\n'
        "console.log(one.name, await push(2));\n",
    }
    for name, source in modules.items():
        (tmp_path / name).write_text(source)
    (tmp_path / "bundle.mjs").write_text(bundle(tmp_path, "main.js"))
    assert run_node("bundle.mjs", cwd=tmp_path).stdout == "1 2\n"
