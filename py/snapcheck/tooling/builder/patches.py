"""The build's patches to Python, Pyodide and PyScript. The app also runs without them.

Each must reduce the startup time by 2%, as measured by `make bench ARGS=patches`.
"""

from snapcheck.tooling.builder.patching import Patch, Rewrite


def _defer_imports(*modules: str) -> dict[str, str]:
    replacement = "\n{0} = __import__('sitecustomize').LazyModule('{0}')\n"
    return {f"\nimport {module}\n": replacement.format(module) for module in modules}


PYSCRIPT_PACKAGE = "@pyscript/core/src/stdlib.js"

PATCHES = {
    "PyScript as bytecode": Patch(
        "PyScript's Python package is imported from bytecode, not written out at each start",
        {PYSCRIPT_PACKAGE: {'write(".", pyscript);': "", 'python.join("\\n")': '""'}},
    ),
    # Exempt from the 2% rule: without it, PyScript cannot start if storage is blocked.
    "No package cache": Patch(
        "no database is opened to cache packages and folders, of which there are none",
        {
            "polyscript/esm/interpreter/pyodide.js": {
                "new IDBMapSync(`${indexURL}@${version}`)": (
                    "Object.assign(new Map(), { sync() {}, close() {} })"
                )
            },
            "@pyscript/core/src/fs.js": {"new IDBMap(NAMESPACE)": "new Map()"},
        },
    ),
    "Small asyncio": Patch(
        "asyncio has futures and tasks, without sockets, subprocesses, threads or TLS",
        {
            "asyncio/__init__.py": Rewrite(
                "8148552dae",
                "from .coroutines import *; from .events import *; from .exceptions import *\n"
                "from .futures import *; from .tasks import *\n"
                "DefaultEventLoopPolicy = events._BaseDefaultEventLoopPolicy\n"
                "set_event_loop_policy = events._set_event_loop_policy\n"
                "run = None\n",
            ),
            "asyncio/events.py": {
                **_defer_imports("signal", "socket", "subprocess", "threading"),
                "=socket.AF_UNSPEC": "=0",
                "=socket.AI_PASSIVE": "=1",
                "=subprocess.PIPE": "=-1",
                "threading.local": "__import__('_thread')._local",
                "threading.Lock()": "__import__('_thread').allocate_lock()",
            },
            "asyncio/futures.py": {
                "import concurrent.futures\n": "",
                "import logging\n": "",
                "logging.DEBUG": "10",
            },
            "asyncio/tasks.py": {
                "import concurrent.futures\n": "",
                "from . import queues\n": "",
                "= concurrent.futures.FIRST_COMPLETED": "= 'FIRST_COMPLETED'",
                "= concurrent.futures.FIRST_EXCEPTION": "= 'FIRST_EXCEPTION'",
                "= concurrent.futures.ALL_COMPLETED": "= 'ALL_COMPLETED'",
            },
        },
    ),
    "No installer": Patch(
        "packages cannot be installed, nor archives unpacked",
        {
            "pyodide/_package_loader.py": Rewrite(
                "66bc0d8562",
                "import site; from collections import UserString as Folder\n"
                "SITE_PACKAGES = Folder(site.getsitepackages()[0]); DSO_DIR = Folder('/usr/lib')\n"
                "def init_loaded_packages(): pass\n",
            )
        },
    ),
    "Postponed imports": Patch(
        "modules that a start never uses are imported when they are first used",
        {
            "traceback.py": _defer_imports("codeop", "_colorize"),
            "inspect.py": {
                **_defer_imports("dis"),
                "for k, v in dis.COMPILER_FLAG_NAMES.items():": (
                    "for k, v in {1: 'OPTIMIZED', 2: 'NEWLOCALS', 4: 'VARARGS', 8: 'VARKEYWORDS',"
                    " 16: 'NESTED', 32: 'GENERATOR', 64: 'NOFREE', 128: 'COROUTINE',"
                    " 256: 'ITERABLE_COROUTINE', 512: 'ASYNC_GENERATOR', 1 << 26: 'HAS_DOCSTRING',"
                    " 1 << 27: 'METHOD'}.items():"
                ),
            },
            "html/__init__.py": {
                "from html.entities import html5 as _html5": (
                    "_entities = __import__('sitecustomize').LazyModule('html.entities')"
                ),
                " _html5": " _entities.html5",
            },
            "asyncio/base_tasks.py": _defer_imports("traceback"),
            "asyncio/format_helpers.py": _defer_imports("traceback"),
            "pyodide/webloop.py": _defer_imports("traceback"),
        },
    ),
    "Compiled dataclasses": Patch(
        "the methods of dataclasses are compiled by the build, not at each start",
        {"dataclasses.py": {"exec(txt, ": "__import__('sitecustomize').run_snippet(txt, "}},
    ),
    "Compiled named tuples": Patch(
        "the constructors of named tuples are compiled by the build, not at each start",
        {
            "collections/__init__.py": {
                "eval(code, ": "__import__('sitecustomize').run_snippet(code, "
            }
        },
    ),
}
