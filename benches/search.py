"""Times `statwright build` and `fix` beside hand-written CP-SAT models.

Usage: python3 benches/search.py target/release/statwright

Times are processor time, the best of several rounds in which the two sides take
turns, each on one thread. Both must prove the same optimum.
"""

import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 5
MODELS = Path(__file__).with_name("search_models.py")
LORD = [
    "build",
    "--game",
    "monster-guide",
    "--with",
    "template=Outsider",
    "--with",
    "rank=5",
]
WEIGHTED = "health + attack + 2 * physical_defense + 2 * physical_dr + speed"
EVEN = "min(health, attack, 2 * physical_defense, speed)"
FIGHTER = "min(might_damage, strike, dodge) + physical_damage_save"

RISING_COSTS = """
table talents { price: integer }
input steps: integer for each t in talents = 0
stat spent = sum(t.price * steps[t] * (steps[t] + 1) / 2 for each t in talents)
stat worth = 3 * steps[A] + 4 * steps[B] + 5 * steps[C] + 7 * steps[D] + 8 * steps[E]
error over-budget when spent > 200 ""
error too-soon when steps[E] > steps[D] or steps[D] > steps[A] ""
builder chooses steps from 0
"""
TALENTS = "".join(f"{name}: {{ price: {n} }}\n" for n, name in enumerate("ABCDE", 1))
OVERSPENT = """use monster-guide
creature "Lord" {
  template: Outsider, rank: 5
  spend { health: 24, attack: 20, dodge: 7, armor: 6, physical dr: 3, speed: 4 }
}
"""


def goal(formula: str, vary: str) -> list[str]:
    return [*LORD, "--vary", vary, "--maximize", formula]


# The names are those of the models.
PROBLEMS = {
    "points_sum": goal(WEIGHTED, "spend"),
    "points_even": goal(EVEN, "spend"),
    "weighted_sum": goal(WEIGHTED, "spend,size,power"),
    "least_of_four": goal(EVEN, "spend,size,power"),
    "product": goal("health * physical_defense", "spend,size,power"),
    "repair": ["fix", "overspent.creature", "--vary", "spend"],
    "rising_costs": ["build", "--game", "rising", "--maximize", "worth"],
    "dice_and_items": [
        *["build", "--game", "building-creatures", "--with", "budget=10", "--maximize"],
        *[FIGHTER, "--vary", "characteristics,skills,armor,equipment"],
    ],
}


def run(command: list[str], folder: Path) -> tuple[str, float]:
    """What a command prints, and its processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    one_thread = {"RAYON_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | one_thread,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode > 1 or "Traceback" in done.stderr:
        sys.exit(f"{command} ended with {done.returncode}:\n{done.stderr}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return done.stdout + done.stderr, seconds


def optimum(output: str) -> int:
    """The proved value of a goal, or the points that a mend moves."""
    if proved := re.search(r"proved best: .* = (\d+)", output):
        return int(proved[1])
    old, new = (
        [int(number) for number in re.findall(r"\d+", line)]
        for line in re.findall(r"^[-+]  spend.*", output, re.MULTILINE)
    )
    return sum(abs(a - b) for a, b in zip(old, new, strict=True))


def compare(binary: str, folder: Path) -> None:
    print("| Problem | Best | statwright | CP-SAT, solving | CP-SAT, whole process |")
    print("| --- | ---: | ---: | ---: | ---: |")
    totals = [0.0, 0.0, 0.0]
    for name, arguments in PROBLEMS.items():
        rounds = []
        for _ in range(ROUNDS):
            output, ours = run([binary, *arguments], folder)
            theirs, whole = run([sys.executable, str(MODELS), name], folder)
            best, solving = json.loads(theirs)
            if optimum(output) != best:
                sys.exit(f"{name}: CP-SAT has {best}, and statwright:\n{output}")
            rounds.append((ours, solving, whole))
        times = [min(column) for column in zip(*rounds, strict=True)]
        totals = [total + time for total, time in zip(totals, times, strict=True)]
        print(f"| {name.replace('_', ' ').capitalize()} | {best} | {cells(times)} |")
    print(f"| All | | {cells(totals)} |")


def cells(times: list[float]) -> str:
    return " | ".join(f"{seconds * 1000:.0f} ms" for seconds in times)


def time_commands(binary: str, folder: Path) -> None:
    made = "build --game monster-guide --with template=Outsider --seed 1 --random"
    run([binary, *made.split(), "200", "--output", "many.creature"], folder)
    script, dice = (folder / "many.creature").read_text(), random.Random(1)
    overspent = re.sub(
        r"attack: (\d+)",
        lambda old: f"attack: {int(old[1]) + dice.randint(1, 9)}",
        script,
    )
    (folder / "many.creature").write_text(overspent)
    print("\n| Command | Time |\n| --- | ---: |")
    for command in [
        "fix many.creature",
        "build --game monster-guide --random 1000 --seed 1",
        "build --game building-creatures --random 1000 --seed 1",
        "audit monster-guide",
        "audit building-creatures",
    ]:
        seconds = min(run([binary, *command.split()], folder)[1] for _ in range(3))
        print(f"| `{command}` | {cells([seconds])} |")


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        game = folder / "rules" / "rising"
        game.mkdir(parents=True)
        (game / "game.yaml").write_text("title: Rising costs")
        (game / "all.rules").write_text(RISING_COSTS)
        (game / "talents.yaml").write_text(TALENTS)
        (folder / "overspent.creature").write_text(OVERSPENT)
        compare(binary, folder)
        time_commands(binary, folder)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(str(Path(sys.argv[1]).resolve()))
