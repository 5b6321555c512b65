"""Compiled kernels and numerical routines. They make the library quick, and none is public."""
