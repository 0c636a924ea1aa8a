"""Installs an importer for packs of bytecode. Python runs this module first in the page.

A pack is one compressed dictionary. It is smaller than a zip and much faster: zipimport
reads and unmarshals every module twice.
"""

# pathlib is not shipped.
# ruff: noqa: PTH102, PTH123, PTH208

import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _zstd import ZstdDecompressor

PACK_DIRECTORY = "/lib/packs"  # written by pyscript.toml and interpreter.js

modules = {}  # name -> (is_package, marshalled code)
snippets = {}  # source that the standard library generates -> marshalled code
opened_packs = set()


def add_pack(pack):
    new_modules, new_snippets = marshal.loads(ZstdDecompressor().decompress(pack))
    modules.update(new_modules)
    snippets.update(new_snippets)


def open_new_packs():
    for name in set(os.listdir(PACK_DIRECTORY)) - opened_packs:
        opened_packs.add(name)
        with open(f"{PACK_DIRECTORY}/{name}", "rb") as pack:
            add_pack(pack.read())


def run_snippet(source, *namespaces):
    """Evaluate generated dataclass or named tuple `source`, precompiled if a pack has it."""
    code = marshal.loads(snippets[source]) if source in snippets else compile_snippet(source)
    return eval(code, *namespaces)


def compile_snippet(source):
    return compile(source, "<string>", "eval" if source.startswith("lambda") else "exec")


class LazyModule:
    """A proxy that imports the module `module_name` on the first attribute access."""

    def __init__(self, module_name):
        self._module_name = module_name

    def __getattr__(self, name):
        __import__(self._module_name)
        return getattr(sys.modules[self._module_name], name)


class PackImporter:
    def find_spec(self, name, path=None, target=None):
        if name not in modules:
            open_new_packs()
        if name not in modules:
            return None
        return ModuleSpec(name, self, is_package=modules[name][0])

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        exec(marshal.loads(modules[module.__spec__.name][1]), vars(module))


gc.disable()  # startup creates no garbage; interpreter.js enables collection again
os.mkdir(PACK_DIRECTORY)
add_pack(__loader__.get_data("start.pack"))
sys.meta_path.insert(2, PackImporter())  # after the built-in and frozen modules
