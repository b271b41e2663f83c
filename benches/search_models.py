"""CP-SAT models of the problems in search.py, written by hand from the rule texts.

Usage: python3 benches/search_models.py PROBLEM

Prints the optimum and the processor time of solving. The models know what a person
would: that only two powers change a stat, and which of several alike sizes matter.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

Sum = LinearExpr | int

RANK = 5
TRAITS = [
    "health",
    "vigor",
    "dodge",
    "armor",
    "magical_defense",
    "physical_dr",
    "magical_dr",
    "resistance",
    "attack",
    "speed",
    "initiative",
]
# What each size adds to speed and health, to dodge, and to defense.
SIZES = [(-3, 0, 3), (-2, 0, 2), (-1, 0, 1), (0, 0, 0), (1, -1, 0), (2, -2, 0)]
SIZES += [(3, -2, 0), (4, -3, 0), (5, -3, 0), (6, -4, 0), (8, -4, 0)]
# Each item's price in eighths of a die, and its strike, dodge, damage and armor.
ITEMS = [(2, 0, 1, 0, 0), (4, 0, 1, 0, 0), (6, 0, 3, 0, 0), (8, 0, 4, 0, 0)]
ITEMS += [(2 * level, 0, 0, 0, level) for level in range(1, 6)]
ITEMS += [(1, 0, 0, 1, 0), (4, 1, 1, 2, 0), (7, 2, 2, 3, 0)]
ITEMS += [(11, 3, 3, 5, 0), (10, 4, 3, 6, 0)]


@dataclass
class Lord:
    spend: dict[str, IntVar]
    health: IntVar
    defense: IntVar
    physical_dr: Sum
    speed: IntVar


def named(model: CpModel, value: Sum) -> IntVar:
    variable = model.new_int_var(-300, 300, "")
    model.add(variable == value)
    return variable


def extreme(model: CpModel, values: list[Sum], *, is_max: bool) -> IntVar:
    variable = model.new_int_var(-300, 300, "")
    (model.add_max_equality if is_max else model.add_min_equality)(variable, values)
    return variable


def after_size(model: CpModel, value: Sum, change: Sum) -> IntVar:
    floor = extreme(model, [value, 1], is_max=False)
    return extreme(model, [value + change, floor], is_max=True)


def lord(model: CpModel, *, is_free: bool) -> Lord:
    """An Outsider of rank 5. A free one also chooses its size and powers."""
    spend = {trait: model.new_int_var(0, 100, trait) for trait in TRAITS}
    improved: Sum = 0
    armor: Sum = spend["armor"]
    physical_dr: Sum = spend["physical_dr"]
    size: list[Sum] = [0, 0, 0]
    if is_free:
        for slot in range(1, RANK + 1):
            has_stats = model.new_bool_var("")
            to_armor, to_dr = (model.new_int_var(0, 2 * slot, "") for _ in range(2))
            points = 2 * slot if slot > 1 else 0
            model.add(to_armor + to_dr <= points * (1 - has_stats))
            improved += slot * has_stats
            armor += to_armor
            physical_dr += to_dr
        picks = [model.new_bool_var("") for _ in SIZES]
        model.add_exactly_one(picks)
        size = [
            sum(row[column] * pick for row, pick in zip(SIZES, picks, strict=True))
            for column in range(3)
        ]
    model.add(sum(spend.values()) <= 52 + 2 * improved)
    for core in ["health", "attack"]:
        model.add(spend[core] >= 1)
        model.add(spend[core] <= 21 + improved)
    for trait in ["vigor", "magical_defense", "initiative"]:
        model.add(spend[trait] <= RANK)
    model.add(spend["resistance"] <= 2 * RANK)
    model.add(spend["dodge"] + spend["armor"] <= 2 * RANK)
    model.add(spend["physical_dr"] + spend["magical_dr"] <= RANK)
    dodge = extreme(model, [spend["dodge"] + size[1], 0], is_max=True)
    health = after_size(model, spend["health"], size[0])
    speed = after_size(model, 2 * spend["speed"], size[0])
    return Lord(
        spend, health, named(model, dodge + armor + size[2]), physical_dr, speed
    )


def weighted_sum(model: CpModel, *, is_free: bool = True) -> None:
    it = lord(model, is_free=is_free)
    defenses = 2 * it.defense + 2 * it.physical_dr
    model.maximize(it.health + it.spend["attack"] + defenses + it.speed)


def least_of_four(model: CpModel, *, is_free: bool = True) -> None:
    it = lord(model, is_free=is_free)
    stats: list[Sum] = [it.health, it.spend["attack"], 2 * it.defense, it.speed]
    model.maximize(extreme(model, stats, is_max=False))


def product(model: CpModel) -> None:
    it, result = lord(model, is_free=True), model.new_int_var(0, 90_000, "")
    model.add_multiplication_equality(result, [it.health, it.defense])
    model.maximize(result)


def repair(model: CpModel) -> None:
    written = {"health": 24, "attack": 20, "dodge": 7, "armor": 6}
    written |= {"physical_dr": 3, "speed": 4}
    moves = []
    for trait, points in lord(model, is_free=False).spend.items():
        moves.append(model.new_int_var(0, 100, ""))
        model.add_abs_equality(moves[-1], points - written.get(trait, 0))
    model.minimize(sum(moves))


def rising_costs(model: CpModel) -> None:
    steps = [model.new_int_var(0, 20, "") for _ in range(5)]
    costs = [model.new_int_var(0, 210, "") for _ in steps]
    for step, cost in zip(steps, costs, strict=True):
        model.add_element(step, [n * (n + 1) // 2 for n in range(21)], cost)
    model.add(sum(price * cost for price, cost in enumerate(costs, 1)) <= 200)
    model.add(steps[4] <= steps[3])
    model.add(steps[3] <= steps[0])
    worths = zip([3, 4, 5, 7, 8], steps, strict=True)
    model.maximize(sum(worth * step for worth, step in worths))


def dice_and_items(model: CpModel) -> None:
    quickness, might, *others = (model.new_int_var(-3, 50, "") for _ in range(9))
    strike, dodge, armor = (model.new_int_var(0, 200, "") for _ in range(3))
    counts = [model.new_int_var(0, 4, "") for _ in ITEMS]
    model.add(sum(counts) <= 4)
    price, *bonus = (
        sum(item[column] * count for item, count in zip(ITEMS, counts, strict=True))
        for column in range(5)
    )
    levels = 8 * (quickness + might + sum(others)) + 2 * (strike + dodge) + 4 * armor
    model.add(levels + price <= 80)
    stats: list[Sum] = [quickness + strike + bonus[0], might + bonus[2]]
    stats.append(quickness + dodge + bonus[1])
    model.maximize(extreme(model, stats, is_max=False) + might + armor + bonus[3])


MODELS: dict[str, Callable[[CpModel], None]] = {
    "points_sum": lambda model: weighted_sum(model, is_free=False),
    "points_even": lambda model: least_of_four(model, is_free=False),
    "weighted_sum": weighted_sum,
    "least_of_four": least_of_four,
    "product": product,
    "repair": repair,
    "rising_costs": rising_costs,
    "dice_and_items": dice_and_items,
}


def solve(problem: str) -> None:
    model, solver = CpModel(), cp_model.CpSolver()
    MODELS[problem](model)
    solver.parameters.num_workers = 1
    start = time.process_time()
    status = solver.solve(model)
    seconds = time.process_time() - start
    if status != cp_model.OPTIMAL:
        sys.exit(f"{problem} ended as {solver.status_name(status)}")
    print(json.dumps([round(solver.objective_value), seconds]))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    solve(sys.argv[1])
