"""Compiled kernels. Each `.pxd` is a design note and each `.pyi` a contract."""
