"""Times `statwright odds` beside Icepool, and `versus --all` on 200 creatures.

Usage: python3 benches/odds.py target/release/statwright

Times are processor time, the best of several rounds in which the two sides take
turns. statwright's is of its whole process; Icepool's is of the calculation alone.
"""

import json
import multiprocessing
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from icepool import Die, d6, d10, d20

ROUNDS = 3
CREATURES = 200


def successes(count: int) -> Die[int]:
    return count @ d10.map(lambda face: int(face >= 7))


QUESTIONS: dict[str, Callable[[], Fraction]] = {
    "100d10 >= 560": lambda: (100 @ d10).probability(">=", 560),
    "300d6 >= 1080": lambda: (300 @ d6).probability(">=", 1080),
    "16d10kh8 >= 64": lambda: d10.highest(16, 8).probability(">=", 64),
    "100d20kh50 >= 780": lambda: d20.highest(100, 50).probability(">=", 780),
    # A die that has exploded four times reaches 50 at its top, so more changes nothing.
    "10d10!!kh5 >= 50": lambda: (
        d10.explode(depth=4).highest(10, 5).probability(">=", 50)
    ),
    "successes(21d10, 7) > successes(12d10, 7)": lambda: (
        successes(21) > successes(12)
    ).probability(True),
}


def icepool_answer(question: str) -> tuple[Fraction, float]:
    start = time.process_time()
    answer = QUESTIONS[question]()
    return answer, time.process_time() - start


def ask_icepool(question: str) -> tuple[Fraction, float]:
    """Icepool remembers its answers, so each is asked of a fresh process."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(icepool_answer, (question,))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], status: int = 0) -> tuple[str, float]:
    start = children_seconds()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != status:
        sys.exit(f"{command} ended with {done.returncode}:\n{done.stderr}")
    return done.stdout, children_seconds() - start


def print_row(name: str, ours: float, theirs: float) -> None:
    times = f"{ours * 1000:.1f} ms | {theirs * 1000:.1f} ms"
    print(f"| {name} | {times} | {theirs / ours:.1f}× |")


def compare_with_icepool(binary: str) -> None:
    print("| Question | statwright | Icepool | As fast |\n| --- | ---: | ---: | ---: |")
    all_ours = all_theirs = 0.0
    for question in QUESTIONS:
        ours, theirs = [], []
        for _ in range(ROUNDS):
            output, seconds = run([binary, "odds", question, "--format", "json"])
            ours.append(seconds)
            exact, seconds = ask_icepool(question)
            theirs.append(seconds)
            found = Fraction(json.loads(output)["chance"])
            if abs(found - exact) > Fraction(1, 10**13):
                sys.exit(f"{question}: {float(found)}, and Icepool has {float(exact)}")
        print_row(f"`{question}`", min(ours), min(theirs))
        all_ours += min(ours)
        all_theirs += min(theirs)
    print_row("All six", all_ours, all_theirs)


def monster_guide_entries(dice: random.Random) -> str:
    rank = dice.randint(1, 5)
    size = dice.choice(["Tiny", "Small", "Medium", "Large", "Huge", "Giant"])
    return (
        f"template: Outsider, rank: {rank}, size: {size}\n"
        f"spend {{ health: 1, attack: = core_max - {dice.randint(0, 3)}, "
        f"dodge: {dice.randint(0, rank)}, armor: {dice.randint(0, rank)}, "
        f"physical dr: {dice.randint(0, rank)} }}"
    )


def fifth_edition_entries(dice: random.Random) -> str:
    return (
        f"challenge: {dice.randint(1, 20)}, hit dice: 9\n"
        f"armor class: {dice.randint(10, 20)}\n"
        f"abilities {{ strength: {dice.randint(8, 26)} }}\n"
        f"resistance: {dice.choice(['Fire', 'Cold', 'Slashing'])}\n"
        f'attack "Claw" {{ damage: {dice.randint(1, 3)}d6, type: Slashing }}\n'
        f'attack "Bite" {{ damage: {dice.randint(1, 3)}d10, type: Piercing, '
        f"plus: Fire {{ damage: {dice.randint(1, 4)}d6 }} }}"
    )


def print_time(name: str, command: list[str], status: int = 0) -> None:
    seconds = min(run(command, status)[1] for _ in range(ROUNDS))
    print(f"| {name} | {seconds * 1000:.1f} ms |")


def time_commands(binary: str) -> None:
    print("\n| Case | Time |\n| --- | ---: |")
    games = {"monster-guide": monster_guide_entries, "srd-5e": fifth_edition_entries}
    for game, entries in games.items():
        dice = random.Random(1)
        creatures = (f'creature "M{n}" {{ {entries(dice)} }}' for n in range(CREATURES))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "all.creature").write_text(
                "\n".join([f"use {game}", *creatures])
            )
            name = f"`versus --all`: {CREATURES} creatures of `{game}`"
            print_time(name, [binary, "versus", folder, "--all"])
    for roll in ["1000000d6", "9000d100kh4500"]:
        print_time(f"`odds {roll}`, which is refused", [binary, "odds", roll], status=2)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    compare_with_icepool(sys.argv[1])
    time_commands(sys.argv[1])
