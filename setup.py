import os
import sys
import sysconfig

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

setup(
    ext_modules=cythonize(
        [Extension("*", ["spacy_morphs/_core/*.pyx"], language="c++", extra_compile_args=FLAGS)],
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
