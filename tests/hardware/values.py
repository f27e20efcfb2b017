"""The inputs of the instruction forms. The recorded results depend on them, so none may change."""

import hashlib
import struct

THREADS = 384
# Exponent and fraction bits.
FLOATS = {"e4m3": (4, 3), "e5m2": (5, 2), "f16": (5, 10), "bf16": (8, 7), "f32": (8, 23), "f64": (11, 52)}
COUNTS = [0, 1, 2, 7, 8, 15, 16, 17, 31, 32, 33, 63, 64, 255, 264, 0xFFFFFFFF]


def draw(*seed):
    return int.from_bytes(hashlib.sha256(repr(seed).encode()).digest()[:16], "little")


def bits_of(kind):
    if kind == "pred":
        return 1
    if kind[-2:] in ("64", "16", "s8", "u8") and "_" not in kind:
        return 64 if kind.endswith("64") else 16
    return 64 if kind.endswith("_f64") else 32


def float_edges(name):
    exponent, fraction = FLOATS[name]
    sign, unit = 1 << exponent + fraction, 1 << fraction
    one, infinity = (2 ** (exponent - 1) - 1) * unit, (2**exponent - 1) * unit
    pairs = [0, sign, 1, sign | unit - 1, unit, one, sign | one, one + 1, one - 1, sign | one + unit + unit // 2]
    pairs += [one - (fraction + 1) * unit, infinity - 1, infinity, sign | infinity, infinity + unit // 2 + 5]
    pairs += [sign | infinity + 3]
    # Around the limits of each narrower type, and ties at each narrower precision.
    powers = [-150, -149, -127, -126, -25, -24, -15, -14, -1, 0, 1, 7, 8, 15, 16, 23, 24, 31, 32, 63, 64, 127, 128]
    more = [one + power * unit + step for power in powers for step in (-1, 0, unit // 2)]
    for kept in (7, 10, 23):
        half = unit >> kept + 1
        more += [
            base + step for base in (one, one + 15 * unit + unit - 4 * half) for step in (half, half + 1, 3 * half)
        ]
    more += [one + unit + unit // 4, unit - 1, unit + 1]
    return pairs, [flip | value for value in more if 0 < value < infinity for flip in (0, sign)]


def integer_edges(width):
    top, ones = 1 << width - 1, (1 << width) - 1
    pairs = [0, 1, 2, 3, ones, ones - 1, top, top - 1, top + 1, ones // 3, ones >> width // 2, ones << width // 2]
    pairs += [0x80, 0xFFFFFF, 0x800000, ones // 255 * 0x7F]
    more = [sign * (2**power + step) for power in range(width) for step in (-1, 1) for sign in (1, -1)]
    return [value & ones for value in pairs], [value & ones for value in more[: 256 - len(pairs)]]


def random_float(name, random, spread):
    exponent, fraction = FLOATS[name]
    power = 2 ** (exponent - 1) - 1 + (random >> 64) % (2 * spread + 1) - spread
    return (random >> 63 & 1) << exponent + fraction | power << fraction | random & (1 << fraction) - 1


def matrix_element(style, name, random):
    """Small ones are whole numbers from -4 to 4, whose sums of products are exact."""
    if style == "mild":
        return random_float(name, random, 3)
    exponent, fraction = FLOATS[name]
    double = struct.unpack("<Q", struct.pack("<d", random % 9 - 4))[0]
    power = (double >> 52 & 0x7FF) - 1023 + 2 ** (exponent - 1) - 1
    return double and (double >> 63) << exponent + fraction | power << fraction | (double & 2**52 - 1) >> 52 - fraction


def value(kind, place, thread):
    """Input number `place` of a form, which is None if it is the only one.

    The first 256 threads take every pair of 16 edge values, or a longer list of single ones. The rest are random.
    """
    random = draw(kind, place, thread)
    if "_" in kind:
        style, name = kind.split("_")
        width = sum(FLOATS[name]) + 1
        count = max(32 // width, 1)
        return sum(matrix_element(style, name, draw(random, at)) << width * at for at in range(count))
    if kind.endswith("x2"):
        return value(kind[:-2], place, thread) | value(kind[:-2], place, THREADS - 1 - thread) << 16
    if kind in ("pairs", "halves"):  # Which elements a sparse matrix has.
        choices = [0x4, 0x8, 0x9, 0xC, 0xD, 0xE] if kind == "pairs" else [0x4, 0xE]
        return sum(choices[(random >> 16 * at) % len(choices)] << 4 * at for at in range(8))
    if kind in ("bits", "lane"):
        return random % (2**32 if kind == "bits" else 32)
    if kind == "pred":
        return random & 1 if thread >= 64 else thread // 32
    if kind == "count":
        pairs, more, random_value = COUNTS, [], random % 40
    elif kind in FLOATS:
        (pairs, more), random_value = float_edges(kind), random_float(kind, random, 4 if thread % 2 else 13)
    else:
        width = bits_of(kind)
        (pairs, more), random_value = integer_edges(width), random % 2**width >> (random >> 64) % width * (thread % 2)
    if place is None:
        return (pairs + more)[thread] if thread < len(pairs + more) else random_value
    if thread >= 256:
        return random_value
    return pairs[[thread % 16, thread // 16, random % 16][min(place, 2)]]
