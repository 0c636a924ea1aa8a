"""Random taps on the shipped bytecode, which detect any needed module that the build omits."""

import zipfile

import pytest

from tests.checkout import ROOT

# The modules that the test driver needs and the app does not.
STDLIB_MODULES = {"_markupbase": "_markupbase.py", "html.parser": "html/parser.py"}
DRIVER_MODULES = ("fakes", "driver", "random_taps")
RUN_RANDOM_TAPS_JS = """async ([modules, seed]) => {
    await snapcheckFetchCode();
    const { interpreter } = await self[Symbol.for("@pyscript/core")].whenDefined("py");
    return interpreter.runPython(`
        import sys, types
        for name, source in modules:
            module = sys.modules[name] = types.ModuleType(name)
            exec(compile(source, name, "exec"), vars(module))
        module.tap_at_random(seed)
    `, { globals: interpreter.toPy({ modules, seed }) });
}"""


@pytest.mark.parametrize("seed", [100, 101])
def test_random_taps_succeed_on_shipped_packs(seed, page):
    with zipfile.ZipFile(ROOT / "node_modules/pyodide/python_stdlib.zip") as library:
        modules = [[name, library.read(path).decode()] for name, path in STDLIB_MODULES.items()]
    modules += [
        [f"tests.app.{n}", (ROOT / f"tests/app/{n}.py").read_text()] for n in DRIVER_MODULES
    ]
    assert page.evaluate(RUN_RANDOM_TAPS_JS, [modules, seed]) > 0.8
