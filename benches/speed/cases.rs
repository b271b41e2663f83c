//! Every kind of input, and every command. Each also runs at a tenth of its size, to show how it grows.

use crate::Table;
use crate::inputs::*;
use crate::process::{BRIEF, Job, Workshop, milliseconds};
use std::path::Path;

struct Case {
    input: Input,
    /// What the command is run on, in words.
    about: &'static str,
    /// The arguments, with spaces between.
    command: &'static str,
    /// The benchmark's size is divided by this.
    share: usize,
    status: i32,
    prepare: fn(&Path),
}

const ROWS: &str = "table rows, with a tenth as many definitions and 100 creatures";
const PARTS: &str = "parts of one creature";

const INPUTS: &[Case] = &[
    case("check", POWERS, "Monster Guide, with powers"),
    case("check", HEIRS, "Monster Guide, with inheritance and formulas"),
    case("check", BUILT, "Building Creatures, with attacks and items"),
    case("check", BUILT_HEIRS, "Building Creatures, with inheritance and formulas"),
    case("check", ONE_LINE, "each on one line, with few spaces"),
    case("check", SPREAD_OUT, "an entry a line, with tabs, comments and CRLF"),
    case("check", PASTED, "UTF-16, with curly quotes and other spellings"),
    case("check", SMALL_FILES, "small files").share(10),
    case("check", MANY_PARTS, PARTS).share(10),
    case("show", MANY_PARTS, PARTS).share(10),
    case("explain --creature Monster_0 --stat dice_total", MANY_PARTS, PARTS).share(10),
    case("diff --set harms.Damage.cost=1", MANY_PARTS, PARTS).share(10),
    case("versus --attacker Monster_0 --target Monster_0", MANY_PARTS, PARTS).share(10),
    case("test --coverage --accept", MANY_PARTS, PARTS).share(10).without_snapshots(),
    case("check", LARGE_GAME, ROWS).share(10),
    case("show", LARGE_GAME, ROWS).share(10),
    case("diff --set kinds.Kind_0.might=9", LARGE_GAME, ROWS).share(10),
    case("book large", LARGE_GAME, ROWS).share(10),
    case("check", ILLEGAL, "all illegal").status(1),
    case("check --format json", ILLEGAL, "all illegal").status(1),
    case("show", ILLEGAL, "all illegal"),
    case("check", MISSPELT, "all with a misspelt key").status(2),
];

const COMMANDS: &[Case] = &[
    case("check", POWERS, "a small bestiary").share(500),
    case("show", POWERS, "a small bestiary").share(500),
    on_powers("check --format json"),
    on_powers("show"),
    on_powers("show --format json"),
    on_powers("show --format markdown"),
    on_powers("show --format html"),
    on_powers("show --format homebrewery"),
    on_powers("show --format obsidian"),
    case("show", BUILT, "Building Creatures"),
    on_powers("explain --creature Monster_0 --stat health"),
    on_powers("explain --creature Monster_0 --stat health --format json"),
    case("versus --attacker Monster_0 --target Monster_1", BUILT, "Building Creatures"),
    on_powers("diff --ruling power_rounding=up"),
    on_powers("diff --ruling power_rounding=up --format json"),
    on_powers("diff --ruling power_rounding=up --format markdown"),
    case("diff --set traits.Health.per_point=2", POWERS, "all changed"),
    case("diff --since HEAD", EDITED, "a changed formula"),
    case("diff --old-rules old/rules", EDITED, "a changed formula"),
    case("test all.creature", ACCEPTED, "unchanged").share(10),
    case("test all.creature --coverage", ACCEPTED, "unchanged").share(10),
    case("review all.creature", ACCEPTED, "unchanged").share(10),
    case("test all.creature --set traits.Health.per_point=2", ACCEPTED, "all changed").share(10).status(1),
    case("test all.creature --accept", ACCEPTED, "all new").share(10).without_snapshots(),
    on_powers("list"),
    on_powers("list --format csv"),
    on_powers("list --format json"),
    on_powers("list --where rank=3 --sort health"),
    on_powers("list --group-by rank --columns health,attack"),
    case("import all.csv --game monster-guide", SPREADSHEET, "rows"),
    case("import all.xlsx --game monster-guide", WORKBOOK, "rows, with powers"),
    on_powers("export --output out.csv --overwrite"),
    on_powers("export --output out.xlsx --overwrite"),
    case("export --tables large --output out.xlsx --overwrite", LARGE_GAME, ROWS).share(10),
    case("import tables.xlsx --game large --tables", TABLES, ROWS).share(10),
    on_powers("show --format html --layout players --where rank=3 --sort name"),
    case("render booklet.html.jinja", TEMPLATED, "Monster Guide").share(10),
    case("render cards.html.jinja", TEMPLATED, "Monster Guide").share(10),
    case("render page.wiki.jinja", TEMPLATED, "Monster Guide").share(10),
    case("fmt --check", POWERS, "formatted"),
    case("fmt --check", ONE_LINE, "not formatted").status(1),
];

const REFERENCES: [&str; 3] =
    ["book monster-guide", "book building-creatures", "book building-creatures --format html"];

pub fn print(workshop: &Workshop, size: usize, filter: &str) {
    let headings = ["Case", "How many", "Time", "Each", "Growth from a tenth"];
    for (title, cases) in [("Kinds of input", INPUTS), ("Commands", COMMANDS)] {
        let mut table = Table::new(title, &headings, filter);
        for case in cases {
            table.row(&format!("`{}`: {}", case.command, case.about), || case.measure(workshop, size));
        }
    }
    let mut table = Table::new("References", &["Case", "Time"], filter);
    for command in REFERENCES {
        table.row(&format!("`{command}`"), || {
            [milliseconds(job(&workshop.folder(&PLAIN, 1), command).time_within(BRIEF, |_| ()))]
        });
    }
}

fn job(folder: &Path, command: &str) -> Job {
    let mut arguments: Vec<&str> = command.split(' ').collect();
    if matches!(arguments[0], "test" | "review") {
        arguments.extend(OWN_SNAPSHOTS);
    }
    Job::statwright(folder, &arguments)
}

const fn case(command: &'static str, input: Input, about: &'static str) -> Case {
    Case { input, about, command, share: 1, status: 0, prepare: |_| () }
}

const fn on_powers(command: &'static str) -> Case {
    case(command, POWERS, "Monster Guide")
}

impl Case {
    const fn share(self, share: usize) -> Self {
        Self { share, ..self }
    }

    const fn status(self, status: i32) -> Self {
        Self { status, ..self }
    }

    const fn without_snapshots(self) -> Self {
        Self { prepare: |folder| drop(std::fs::remove_dir_all(folder.join("snapshots"))), ..self }
    }

    fn measure(&self, workshop: &Workshop, size: usize) -> [String; 4] {
        let count = (size / self.share).max(20);
        let [time, smaller] = [count, count / 10].map(|count| {
            job(&workshop.folder(&self.input, count), self.command)
                .ending_with(self.status)
                .time_within(BRIEF, self.prepare)
        });
        let each = format!("{:.1} µs", time.as_secs_f64() * 1e6 / count as f64);
        [count.to_string(), milliseconds(time), each, format!("{:.1}×", time.div_duration_f64(smaller))]
    }
}
