import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Fused multiply-add rounds differently, and a model must not depend on the compiler's choice.
FLAGS = (
    ["/O2", "/std:c++17"]
    if sys.platform == "win32"
    else ["-O3", "-g0", "-std=c++17", "-ffp-contract=off", "-fno-math-errno"]
)
if sys.platform == "linux" and "gcc" in os.environ.get("CC", sysconfig.get_config_var("CC")):
    # The hot loops run over a word's few letters, where setting up a vector loop costs more.
    FLAGS.append("-fno-tree-loop-vectorize")


def find(pattern):
    """Such files by module name. `components` and `configs` install inside the package."""
    return {
        ".".join(["spacy_morphs", *path.relative_to(base).with_suffix("").parts]): path.as_posix()
        for folder, base in [("spacy_morphs", "spacy_morphs"), ("components", ""), ("configs", "")]
        for path in sorted(Path(folder).rglob(pattern))
    }


setup(
    packages=[name.removesuffix(".__init__") for name in find("__init__.py")],
    ext_modules=cythonize(
        [
            Extension(name, [path], language="c++", extra_compile_args=FLAGS)
            for name, path in find("*.pyx").items()
        ],
        build_dir="build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
