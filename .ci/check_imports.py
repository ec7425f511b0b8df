"""Fails if imports run in a circle, or if a layer of life-core imports a later one.

Modules are compared with their siblings, at every depth, and a folder counts as one module. A name
that is re-exported counts where it is defined.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]
LAYERS = ["model", "kernel", "engine", "analysis"]
USE = re.compile(r"^\s*(?:pub(?:\(\w+\))? )?use ([^;]+);", re.MULTILINE)
INLINE_PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")


def expanded(tree: str) -> Iterator[str]:
    """The paths of a `use`, such as `a::b` and `a::c` for `a::{b, c}`."""
    group = re.search(r"([\w:]*)\{([^{}]*)\}", tree)
    if group is None:
        yield from (path.split()[0] for path in tree.split(",") if path.strip())
        return
    items = [group[1] + item.strip() for item in group[2].split(",") if item.strip()]
    yield from expanded(tree[: group.start()] + ", ".join(items) + tree[group.end() :])


class Crate:
    def __init__(self, source: Path) -> None:
        self.uses: dict[Module, list[list[str]]] = {}
        self.paths: dict[Module, list[list[str]]] = {}
        for file in source.rglob("*.rs"):
            parts = file.relative_to(source).with_suffix("").parts
            module = parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts
            code = file.read_text().split("#[cfg(test)]\nmod tests {")[0]
            code = re.sub(r"//.*", "", code)
            if "tests" not in module:
                uses = [path.split("::") for tree in USE.findall(code) for path in expanded(tree)]
                inline = [path.split("::") for path in INLINE_PATH.findall(USE.sub("", code))]
                self.uses[module], self.paths[module] = uses, uses + inline

    def home_of(self, path: list[str], module: Module) -> Module | None:
        """The module that defines what `module` calls `path`, unless it is in another crate."""
        if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in self.paths:
            return None
        for name in path:
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.paths:
                module = (*module, name)
            elif name != "self":
                source = next((used for used in self.uses[module] if used[-1] == name), None)
                return module if source is None else self.home_of(source, module)
        return module

    def imports(self) -> dict[Module, set[Module]]:
        """For each module, the siblings that it or any module inside it imports."""
        edges: dict[Module, set[Module]] = {}
        for module, paths in self.paths.items():
            for home in filter(None, (self.home_of(path, module) for path in paths)):
                forks = (at for at, (ours, theirs) in enumerate(zip(module, home)) if ours != theirs)
                if (at := next(forks, None)) is not None:
                    edges.setdefault(module[: at + 1], set()).add(home[: at + 1])
        return edges


def faults_of(source: Path) -> Iterator[str]:
    edges = Crate(source).imports()
    try:
        TopologicalSorter(edges).prepare()
    except CycleError as error:
        yield "a circle of imports: " + " <- ".join("::".join(one) for one in error.args[1])
    if source.parent.name == "life-core":
        for at, layer in enumerate(LAYERS):
            for later in LAYERS[at + 1 :]:
                if (later,) in edges.get((layer,), ()):
                    yield f"{layer} imports {later}"


if __name__ == "__main__":
    sources = sorted(Path("crates").glob("*/src"))
    faults = [f"{source}: {fault}" for source in sources for fault in faults_of(source)]
    sys.exit("\n".join(faults) or None)
