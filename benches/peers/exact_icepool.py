"""Exact odds of the `benchmark` engagement of docs/rules/mutiny.md, with icepool.

Queen's cavalry (red) charge led Gurkhas (blue), who hold, from 40 cm. In this case red never
fires, nobody has cover and blue cannot fail the test for being charged, so initiative and
pinning drop out.
"""

import json
import time
from functools import cache

import icepool
from icepool import Die, Vector, d6, d10

State = tuple[int, int, int, bool]  # gap, red stands, blue stands, blue is led

START: State = (40, 4, 4, True)
RED_WIN: State = (0, 1, 0, False)
BLUE_WIN: State = (0, 0, 1, False)
DRAW: State = (0, 0, 0, False)
CHARGED_HOME = -1  # the gap between a charge that makes contact and that turn's fighting
MAX_TURNS = 20

CHANCE = Die([-1, 0, 0, 1, 1, 1])
SWING = d6 - d6


@cache
def volley(blue: int, led: bool, need: int) -> Die[int]:
    """Stands that blue's fire removes."""
    dice = blue * (2 if led else 1)
    return CHANCE.map(lambda chance: dice @ (d6 + led + chance >= need) // 2).simplify()


def odds(own: int, enemy: int) -> int:
    return (own >= 2 * enemy) + (own >= 3 * enemy)


@cache
def combats(count: int, edge: int) -> Die[Vector[int]]:
    """Red bases removed and pushed back, then blue's, when red's value is `edge` higher."""
    margin = edge + CHANCE - CHANCE
    return count @ margin.map(lambda m: Vector((m <= -3, m == -2, m >= 3, m == 2))).simplify()


@cache
def after_melee(state: State, red_score: int, blue_score: int, gives_ground: bool) -> Die[State]:
    """Both morale tests, and the gap that they leave."""

    def obey(red_total: int, blue_total: int) -> State | Die[State]:
        if blue_total <= 1:
            return DRAW if red_total <= 1 else RED_WIN
        if red_total <= 1:
            return BLUE_WIN
        gap = d6 if gives_ground else Die([0])
        if red_total == 2:
            gap += 18 + SWING
        if blue_total == 2:
            gap += 12 + SWING
        return gap.map(lambda cm: (cm, *state[1:]))

    return icepool.map(obey, (red_score + CHANCE).clip(1, 3), (blue_score + CHANCE).clip(1, 3))


@cache
def melee(red: int, blue: int, led: bool, charging: bool, shot: int) -> Die[State]:
    count = min(red, blue)

    def resolve(bases: Vector[int], leader_hit: bool) -> State | Die[State]:
        red_lost, red_back, blue_lost, blue_back = bases
        if red_lost == red or blue_lost == blue:
            return BLUE_WIN if red_lost == red else RED_WIN
        fell = led and blue_lost > 0 and leader_hit
        return after_melee(
            (0, red - red_lost, blue - blue_lost, led and not fell),
            6 - 2 * (shot + red_lost) + blue_back - red_back,
            5 - 2 * blue_lost + red_back - blue_back - fell,
            0 < red_back == count - red_lost or 0 < blue_back == count - blue_lost,
        )

    edge = 4 + charging + odds(red, blue) - 2 - odds(blue, red)
    return icepool.map(resolve, combats(count, edge), d10 <= 3).simplify()


@cache
def move(gap: int, red: int, blue: int, led: bool) -> State | Die[State]:
    if gap == 0:
        return gap, red, blue, led
    rate, nearest = (22, 0) if gap <= 22 else (18, 1)
    moved = (gap - rate - SWING).clip(nearest, None)
    return moved.map(lambda cm: (cm or CHARGED_HOME, red, blue, led))


@cache
def fight(gap: int, red: int, blue: int, led: bool) -> State | Die[State]:
    """Firing and melee."""
    if red == 0 or blue == 0 or gap > 14:
        return gap, red, blue, led
    if gap == 0:
        return melee(red, blue, led, False, 0)
    gap = max(gap, 0)

    def resolve(shot: int, chance: int) -> State | Die[State]:
        total = 6 - 2 * shot + chance
        if shot >= red or total <= 1:
            return BLUE_WIN
        if total == 2:
            return (gap + 18 + SWING).map(lambda cm: (cm, red - shot, blue, led))
        return (gap, red - shot, blue, led) if gap else melee(red - shot, blue, led, True, shot)

    return icepool.map(resolve, volley(blue, led, 5 if gap <= 6 else 6), CHANCE).simplify()


def main() -> None:
    started = time.perf_counter()
    end = Die([START])
    for _ in range(MAX_TURNS):
        end = end.map(move, star=True).map(fight, star=True)
    red_win, blue_win, draw = (end.probability(state) for state in (RED_WIN, BLUE_WIN, DRAW))
    seconds = time.perf_counter() - started
    shares = {
        "red_win": float(red_win),
        "blue_win": float(blue_win),
        "draw": float(draw),
        "timeout": float(1 - red_win - blue_win - draw),
    }
    print(json.dumps({"peer": "exact_icepool", **shares, "trials": None, "seconds": seconds}))


if __name__ == "__main__":
    main()
