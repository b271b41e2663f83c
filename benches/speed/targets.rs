//! The project's speed targets: against Rhai, and against `check`.

use crate::Table;
use crate::inputs::{PLAIN, SCRIPT};
use crate::live;
use crate::monsters::{self, Monster};
use crate::process::{Job, ROUNDS, Workshop, milliseconds, side_by_side};
use crate::rival::{self, Rival};
use serde_json::Value;
use std::cell::LazyCell;
use std::time::Duration;

const NO_GNU_TIME: [&str; 6] = ["needs GNU time", "", "", "", "", ""];
/// An errata sheet's worth. Some move the same stat, and some make creatures illegal.
const TEN_CELLS: [&str; 10] = [
    "sizes.Large.health=2",
    "sizes.Small.movement=0",
    "sizes.Huge.reach=3",
    "sizes.Tiny.damage=-1",
    "sizes.Giant.dodge=-3",
    "templates.Outsider.ranks.1.trait points=18",
    "templates.Spirit.ranks.3.core max=9",
    "templates.Revenant.ranks.2.trait points=13",
    "traits.Vigor.per point=3",
    "traits.Speed.per point=1",
];

/// What a ratio must be, and what we aim for.
#[derive(Clone, Copy)]
enum Goal {
    TimesAsFast(f64, f64),
    AtMost(f64, Option<f64>),
    /// The row is there for comparison.
    None,
}

pub fn print(workshop: &Workshop, size: usize, filter: &str) {
    use Goal::{AtMost, TimesAsFast};
    let headings = ["Measure", "statwright", "Beside", "Ratio", "Must", "Aim", "Meets"];
    let mut table = Table::new("Targets", &headings, filter);
    let agreed = LazyCell::new(|| agree(workshop, size));
    let job = |arguments: &[&str]| Job::statwright(&workshop.folder(&PLAIN, size), arguments);
    let check = || job(&["check"]).ending_with(i32::from(*agreed < size));
    let rhai = || rival::job(&check().folder);

    table.row("`check` on two cores, beside Rhai on one", || {
        times(check(), rhai().on_one_core(), TimesAsFast(3.0, 4.0))
    });
    table.row("`check` on two cores, beside Rhai on two", || times(check(), rhai(), TimesAsFast(1.6, 2.0)));
    table.row("`check` on one core, beside Rhai", || {
        times(check().on_one_core(), rhai().on_one_core(), TimesAsFast(1.0, 1.5))
    });
    table.row("Evaluation alone on one core, beside Rhai", || {
        let (script, mut rival) = (check().folder.join(SCRIPT), Rival::new());
        let monsters: Vec<Monster> = monsters::mixed(size).collect();
        let each = |(time, legal): (Duration, usize)| {
            assert_eq!(legal, *agreed);
            time
        };
        let both = side_by_side(
            || each(statwright::time_evaluation(&script).unwrap()),
            || each(rival.time_evaluation(&monsters)),
        );
        let [ours, theirs] = both.map(|time| time.as_nanos() as f64 / size as f64);
        cells([ours, theirs].map(|time| (time, format!("{time:.0} ns each"))), TimesAsFast(5.0, 10.0))
    });
    table.row("One creature, rules read from disk, beside Rhai", || {
        let (folder, legal) = (workshop.folder(&PLAIN, 1), agree(workshop, 1));
        let ours = Job::statwright(&folder, &["check"]).ending_with(i32::from(legal == 0));
        times(ours, rival::job(&folder).on_one_thread(), AtMost(2.8, Some(2.0)))
    });
    table.row("`diff` with one changed cell, beside `check`", || {
        times(job(&["diff", "--set", "sizes.Large.health=2"]), check(), AtMost(2.0, Some(1.3)))
    });
    table.row("`diff` with ten changed cells, beside `check`", || {
        let sets = TEN_CELLS.iter().flat_map(|cell| ["--set", cell]);
        times(job(&Vec::from_iter(["diff"].into_iter().chain(sets))), check(), AtMost(3.0, None))
    });
    table.row("`show --format json`, beside `check`", || {
        times(job(&["show", "--format", "json"]), check(), AtMost(2.5, Some(1.5)))
    });
    for (command, must, aim) in [("check", 3.7, 2.0), ("list", 5.0, 3.0), ("fmt --check", 5.0, 3.0)] {
        table.row(&format!("Peak memory of `{command}`, beside the input's size"), || {
            let input = std::fs::metadata(check().folder.join(SCRIPT)).unwrap().len();
            let Some(peak) = job(&Vec::from_iter(command.split(' '))).peak_memory() else {
                return NO_GNU_TIME.map(str::to_owned);
            };
            let megabytes = |bytes: u64| (bytes as f64, format!("{:.1} MB", bytes as f64 / 1e6));
            cells([peak, input].map(megabytes), AtMost(must, Some(aim)))
        });
    }
    for (cell, watch_goal, workbench_goal) in [
        (live::FEW_READ, TimesAsFast(4.0, 10.0), TimesAsFast(6.0, 12.0)),
        (live::ALL_READ, Goal::None, Goal::None),
    ] {
        table.row(
            &format!("Saving `{}` under `check --watch`, beside `check`, in processor time", cell.path),
            || {
                let Some(cold) = check().processor_time() else { return NO_GNU_TIME.map(str::to_owned) };
                durations([live::save_under_watch(&check().folder, &cell), cold], watch_goal)
            },
        );
        table.row(&format!("The workbench's answer to editing `{}`, beside `diff`", cell.path), || {
            let diff = job(&["diff", "--set", &format!("{}=2", cell.path)]);
            let cold = (0..ROUNDS).map(|_| diff.time()).min().unwrap();
            durations([live::edit_in_workbench(&check().folder, &cell), cold], workbench_goal)
        });
    }
    table.row("`check` of ten times the creatures, beside `check`", || {
        let larger = Job::statwright(&workshop.folder(&PLAIN, 10 * size), &["check"]).ending_with(1);
        times(larger, check(), AtMost(11.0, None))
    });
    if let Some(legal) = LazyCell::get(&agreed) {
        println!(
            "\nBoth engines give the same stats and verdict for all {size} creatures; {legal} are legal."
        );
    }
}

/// Stops the benchmark unless both engines give the same results. Gives how many creatures are legal.
fn agree(workshop: &Workshop, size: usize) -> usize {
    #[derive(serde::Deserialize)]
    struct Shown {
        creatures: Vec<Sheet>,
    }
    #[derive(serde::Deserialize)]
    struct Sheet {
        legal: bool,
        stats: serde_json::Map<String, Value>,
    }

    let (folder, mut rival) = (workshop.folder(&PLAIN, size), Rival::new());
    let shown: Shown =
        serde_json::from_str(&Job::statwright(&folder, &["show", "--format", "json"]).output()).unwrap();
    assert_eq!(shown.creatures.len(), size);
    let legal = shown.creatures.iter().filter(|sheet| sheet.legal).count();
    for (Sheet { legal, mut stats }, monster) in shown.creatures.into_iter().zip(monsters::mixed(size)) {
        stats.remove("class");
        stats.insert("legal".to_owned(), legal.into());
        assert_eq!(Value::from(stats), rival.stats(&monster), "Monster {}", monster.number);
    }
    for rhai in [rival::job(&folder), rival::job(&folder).on_one_thread()] {
        assert_eq!(rhai.output(), format!("{legal}\n"));
    }
    legal
}

fn times(ours: Job, other: Job, goal: Goal) -> [String; 6] {
    durations(side_by_side(|| ours.time(), || other.time()), goal)
}

fn durations(both: [Duration; 2], goal: Goal) -> [String; 6] {
    cells(both.map(|time| (time.as_secs_f64(), milliseconds(time))), goal)
}

/// Takes our figure and the other, each as a number and as text.
fn cells([(ours, our_text), (other, other_text)]: [(f64, String); 2], goal: Goal) -> [String; 6] {
    let (cost, speed) = (ours / other, other / ours);
    let meets = |must: bool, aim: bool| {
        if aim {
            "aim"
        } else if must {
            "must"
        } else {
            "**neither**"
        }
    };
    let as_fast = format!("{speed:.2}× as fast");
    let (ratio, must, aim, meets) = match goal {
        Goal::TimesAsFast(must, aim) => (as_fast, Some(must), Some(aim), meets(speed >= must, speed >= aim)),
        Goal::AtMost(must, aim) => (
            format!("{cost:.2}× as much"),
            Some(must),
            aim,
            meets(cost <= must, aim.is_some_and(|aim| cost <= aim)),
        ),
        Goal::None => (as_fast, None, None, ""),
    };
    let [must, aim] = [must, aim].map(|ratio| ratio.map(|ratio| format!("{ratio}×")).unwrap_or_default());
    [our_text, other_text, ratio, must, aim, meets.to_owned()]
}
