"""Three of the games in `games`, solved with icepool, each for the one case that is timed.

Usage: mechanisms_icepool.py GAME
"""

import json
import sys
import time
from functools import cache

import icepool
from icepool import Die, Vector, d, d6


def multi_damage() -> dict[str, float]:
    """60 dice at 20 stands of 3 health, who shrug off a point on 5+."""
    stands, health = 20, 3
    wounds = 60 @ ((d6 >= 3) & (d6 < 5))
    points = (1 + d(3)) @ (d6 < 5)

    def suffer(harm: int, more: int) -> int:
        return min(harm + more, harm - harm % health + health, stands * health)

    harm = [Die([0])]
    for _ in range(60):
        harm.append(icepool.map(suffer, harm[-1], points))
    return {"mean": float((wounds.map(lambda count: harm[count]) // health).mean())}


def sorted_dice() -> dict[str, float]:
    """30 against 30, to the end."""

    @cache
    def losses(red: int, blue: int) -> Die[int]:
        """Blue's."""
        attack, defence = (d6.pool(count).highest(min(red, blue)) for count in (red, blue))
        return attack.sort_pair(">", defence).size().simplify()

    def turn(red: int, blue: int) -> Die[tuple[int, int]] | tuple[int, int]:
        if red == 0 or blue == 0:
            return red, blue
        pairs = min(red, blue, 2)
        return losses(min(red, 3), min(blue, 2)).map(lambda won: (red - pairs + won, blue - won))

    end = Die([(30, 30)]).map(turn, star=True, repeat=60)
    return {"red_win": float(end.marginals[1].probability(0))}


def nerve_test() -> dict[str, float]:
    """The defaults. Damage is capped where it stops mattering."""
    waver, rout, steady, wavering, routed = 14, 16, 0, 1, 2
    harm = (12 @ ((d6 >= 4) & (d6 >= 4))).simplify()

    def nerve(damage: int, throw: int) -> int:
        if throw == 2:
            return steady
        if throw + damage >= rout:
            return routed
        return wavering if throw + damage >= waver or throw == 12 else steady

    @cache
    def attacked(damage: int) -> Die[Vector[int]]:
        def test(more: int) -> Die[Vector[int]] | Vector[int]:
            now = min(damage + more, rout)
            if more == 0:
                return Vector((now, steady))
            return (2 @ d6).map(lambda throw: Vector((now, nerve(now, throw))))

        return harm.map(test).simplify()

    State = tuple[int, int, int, int]  # the damage and nerve of the side to act, then the other's

    def act(damage: int, own: int, other_damage: int, other: int) -> Die[State] | State:
        if routed in (own, other):
            return 0, routed * (other == routed), 0, routed * (own == routed)
        if own == wavering:
            return other_damage, other, damage, steady
        return attacked(other_damage).map(lambda hit: (hit[0], hit[1], damage, steady))

    end = Die([(0, steady, 0, steady)]).map(act, star=True, repeat=40)
    return {"red_win": float(end.marginals[3].probability(routed))}


if __name__ == "__main__":
    games = {"multi-damage": multi_damage, "sorted-dice": sorted_dice, "nerve-test": nerve_test}
    began = time.perf_counter()
    answer = games[sys.argv[1]]()
    print(json.dumps(answer | {"seconds": time.perf_counter() - began}))
