"""Instructions that Numba lacks: prefetches, a bit scan, and sixteen float32 numbers as one value.

LLVM vectorises a loop over a row by itself, but for rows as short as an embedding's, the checks
before that loop and the remainder after it cost more than the loop. Rows padded to whole cache
lines need neither. These are LLVM's portable SIMD operations, which compile for any processor.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

from sgnslab._arrays import Floats

LANES = 16  # the numbers in one SIMD vector

# Numba passes the first argument of an intrinsic itself, which its annotations do not say.
_intrinsic: Any = extending.intrinsic

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, LANES)


def padded_zeros(rows: int, columns: int) -> Floats:
    """Float32 zeros whose rows are widened to whole cache lines, and start on one."""
    width = -(-columns // LANES) * LANES
    memory = np.zeros(rows * width + LANES, np.float32)
    skip = -memory.ctypes.data // memory.itemsize % LANES
    return memory[skip : skip + rows * width].reshape(rows, width)


def padded(matrix: Floats) -> Floats:
    """A copy in the first columns of `padded_zeros`."""
    copy = padded_zeros(*matrix.shape)
    copy[:, : matrix.shape[1]] = matrix
    return copy


class _Lanes(types.Type):
    """The vector's type, as Numba knows it."""


_lanes = _Lanes("Lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Where an item is, for arguments that begin with an array and the item's indices."""
    matrix = context.make_array(signature.args[0])(context, builder, args[0])
    indices = args[1 : 1 + signature.args[0].ndim]
    item = cgutils.get_item_pointer(context, builder, signature.args[0], matrix, indices)
    return builder.bitcast(item, _VECTOR.as_pointer())


def _call(builder: Any, name: str, result: Any, *args: Any, fastmath: Any = ()) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, args, fastmath=fastmath)


def _prefetch(builder: Any, line: Any, *, to_write: bool) -> None:
    nearest_cache, is_data = _INT(3), _INT(1)
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), line, _INT(+to_write), nearest_cache, is_data)


@_intrinsic
def load(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    """matrix[row, column : column + LANES]"""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4, typ=_VECTOR)

    return _lanes(matrix, types.intp, types.intp), build


@_intrinsic
def store(typing: Any, matrix: Any, row: Any, column: Any, value: Any) -> Any:
    """matrix[row, column : column + LANES] = value"""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], _address(context, builder, signature, args), align=4)

    return types.void(matrix, types.intp, types.intp, _lanes), build


@_intrinsic
def prefetch(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Start to bring the line at matrix[row, column] to this core, to be written soon."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        _prefetch(builder, _address(context, builder, signature, args), to_write=True)

    return types.void(matrix, types.intp, types.intp), build


@_intrinsic
def read_ahead(typing: Any, vector: Any, index: Any) -> Any:
    """Start to bring the line at vector[index] to this core. An index past the end does no harm."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        _prefetch(builder, _address(context, builder, signature, args), to_write=False)

    return types.void(vector, types.intp), build


@_intrinsic
def lowest_bit(typing: Any, bits: Any) -> Any:
    """The position of the lowest bit that is set."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.uint64(types.uint64), build


@_intrinsic
def spread(typing: Any, number: Any) -> Any:
    """One number in every lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], _INT(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)(None))

    return _lanes(types.float32), build


@_intrinsic
def times(typing: Any, a: Any, b: Any) -> Any:
    """a b, lane by lane."""
    return _lanes(_lanes, _lanes), lambda context, builder, signature, args: builder.fmul(*args)


@_intrinsic
def times_plus(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a b + c, lane by lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, f"llvm.fmuladd.v{LANES}f32", _VECTOR, *args)

    return _lanes(_lanes, _lanes, _lanes), build


@_intrinsic
def total(typing: Any, a: Any) -> Any:
    """The sum of the lanes."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.fadd.v{LANES}f32"
        return _call(builder, name, _FLOAT, _FLOAT(-0.0), args[0], fastmath=("reassoc",))

    return types.float32(_lanes), build
