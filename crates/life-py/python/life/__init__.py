"""The Game of Life and its relatives, exactly and fast.

    gun = life.load("gosper-glider-gun")
    gun.step(10**12).population
    life.Pattern(array, rule="B36/S23", torus=True).step(10).to_numpy()
    life.evolve(boards, 1000)

Long work releases the interpreter's lock and stops on Ctrl-C. It takes these keywords, though
`identify` and `compare`, which cannot tell how far they are, have `timeout` in place of the last:

threads
    The most threads to use. The default is one for each core.
memory
    The most bytes to use. The default is half of the machine's, or of the job's or container's.
progress
    True shows a percentage on standard error. A function is called with the share that is done,
    from 0 to 1, about ten times a second; an exception that it raises stops the work.
"""

from . import _native, find
from ._arguments import Box
from ._comparison import Comparison, Mapping
from ._errors import ParseError
from ._evolve import evolve
from ._identity import Details, Emitter, Growth, Identity, Object
from ._pattern import Pattern
from ._picture import Picture
from ._search import Discovery, Search, search
from ._sources import load, parse, patterns

__version__: str = _native.VERSION

__all__ = [
    "Box",
    "Comparison",
    "Details",
    "Discovery",
    "Emitter",
    "Growth",
    "Identity",
    "Mapping",
    "Object",
    "ParseError",
    "Pattern",
    "Picture",
    "Search",
    "evolve",
    "find",
    "load",
    "parse",
    "patterns",
    "search",
]

# Pickles, tracebacks and help then have the public names, which are the ones that last.
for _name in __all__:
    if _name != "find":
        globals()[_name].__module__ = __name__
