"""Monte Carlo odds of the `benchmark` engagement of docs/rules/mutiny.md, with NumPy.

Queen's cavalry (red) charge led Gurkhas (blue), who hold, from 40 cm. In this case red never
fires, nobody has cover and blue cannot fail the test for being charged, so initiative and
pinning drop out.

Usage: sample_numpy.py TRIALS
"""

import json
import math
import sys
import time

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int8]  # the gap never passes 6 + 23 + 17 cm, so a byte holds everything
Flags = NDArray[np.bool_]

MAX_TURNS = 20
BATCH = 1 << 18  # small enough for the arrays to stay in cache
SLOT = np.arange(8, dtype=np.int8)[:, None]

rng = np.random.default_rng(1)


def die(*shape: int) -> Ints:
    """D6 faces, 0 to 5, three to a draw. NumPy draws 16-bit integers faster than 8-bit ones."""
    n = math.prod(shape)
    three = rng.integers(216, size=n // 3 + 1, dtype=np.uint16).astype(np.uint8)
    two, one = three // 6, three // 36
    return np.concatenate((one, two - 6 * one, three - 6 * two))[:n].view(np.int8).reshape(shape)


def as_int(flags: Flags) -> Ints:
    return flags.view(np.int8)


def count(flags: Flags) -> Ints:
    total: Ints = as_int(flags).sum(axis=0, dtype=np.int8)
    return total


def chance(*shape: int) -> Ints:
    face = die(*shape)
    return as_int(face >= 3) - as_int(face == 0)


def swing(n: int) -> Ints:
    return die(n) - die(n)


def odds(own: Ints, enemy: Ints) -> Ints:
    return as_int(own >= 2 * enemy) + as_int(own >= 3 * enemy)


def volley(gap: Ints, red: Ints, blue: Ints, led: Ints) -> tuple[Ints, Ints, Ints]:
    """The gap, red's stands (0 if it routs) and the stands it lost, after blue fires."""
    n = gap.size
    need = 4 + as_int(gap > 6) - led - chance(n)
    shot = count((die(8, n) >= need) & (SLOT < blue << led)) >> 1
    total = 6 - 2 * shot + chance(n)
    back = np.flatnonzero(total == 2)
    gap[back] += 18 + swing(back.size)
    return gap, (red - shot) * ((shot < red) & (total > 1)), shot


def melee(red: Ints, blue: Ints, led: Ints, charging: Ints, shot: Ints) -> tuple[Ints, ...]:
    """The gap, both sides' stands (0 for one that routs) and blue's leader, after a round."""
    n = red.size
    combats = np.minimum(red, blue)
    edge = 4 + charging + odds(red, blue) - 2 - odds(blue, red)
    margin = (edge + chance(4, n) - chance(4, n)) * (SLOT[:4] < combats)
    # Red's edge is never negative, so red can be pushed back but loses no base.
    red_back, blue_back, blue_lost = count(margin == -2), count(margin == 2), count(margin >= 3)
    blue = blue - blue_lost
    fell = led & (blue_lost > 0) & (rng.integers(10, size=n, dtype=np.int16) < 3)
    red_total = 6 - 2 * shot + blue_back - red_back + chance(n)
    blue_total = 5 - 2 * blue_lost + red_back - blue_back - fell + chance(n)
    gives_ground = (red_back == combats) | ((blue_back + blue_lost == combats) & (blue_back > 0))
    gap = (1 + die(n)) * gives_ground
    for total, rate in ((red_total, 18), (blue_total, 12)):
        back = np.flatnonzero(total == 2)
        gap[back] += rate + swing(back.size)
    return gap, red * ((red_total > 1) | (blue == 0)), blue * (blue_total > 1), led - fell


def play(trials: int) -> NDArray[np.int64]:
    """Counts of red wins, blue wins, draws and timeouts."""
    gap, red, blue, led = (np.full(trials, start, np.int8) for start in (40, 4, 4, 1))
    tally = np.zeros(4, np.int64)
    for _ in range(MAX_TURNS):
        apart, far = gap > 0, as_int(gap > 22)
        gap = np.maximum(gap - (22 - 4 * far) - swing(gap.size), far) * apart
        shot = np.zeros_like(gap)

        i = np.flatnonzero(apart & (gap <= 14))
        gap[i], red[i], shot[i] = volley(gap[i], red[i], blue[i], led[i])

        i = np.flatnonzero((gap == 0) & (red > 0))
        gap[i], red[i], blue[i], led[i] = melee(red[i], blue[i], led[i], as_int(apart[i]), shot[i])

        red_gone, blue_gone = red == 0, blue == 0
        draws = np.count_nonzero(red_gone & blue_gone)
        tally[:3] += np.count_nonzero(blue_gone) - draws, np.count_nonzero(red_gone) - draws, draws
        i = np.flatnonzero(~(red_gone | blue_gone))
        gap, red, blue, led = gap[i], red[i], blue[i], led[i]
    tally[3] = gap.size
    return tally


def main() -> None:
    trials = int(sys.argv[1]) if len(sys.argv) == 2 and sys.argv[1].isdecimal() else 0
    if trials < 1:
        sys.exit("usage: sample_numpy.py TRIALS")
    started = time.perf_counter()
    tally = np.sum([play(min(BATCH, trials - done)) for done in range(0, trials, BATCH)], axis=0)
    seconds = time.perf_counter() - started
    shares = dict(zip(("red_win", "blue_win", "draw", "timeout"), (tally / trials).tolist()))
    print(json.dumps({"peer": "sample_numpy", **shares, "trials": trials, "seconds": seconds}))


if __name__ == "__main__":
    main()
