//! The folders that commands are run in. Each holds about `size` of whatever it has many of.

use crate::monsters::{self, Monster, SIZES, TEMPLATES, TRAITS};
use crate::process::Job;
use crate::scripts::{self, script};
use std::path::Path;

pub const SCRIPT: &str = "all.creature";
pub const JSON_LINES: &str = "all.jsonl";

pub struct Input {
    pub name: &'static str,
    pub write: fn(&Path, usize),
}

/// No powers, and some are illegal. Rhai gets the same creatures.
pub const PLAIN: Input = Input {
    name: "plain",
    write: |folder, size| {
        write(folder, SCRIPT, guide(monsters::mixed(size), scripts::plain));
        let line = |monster| serde_json::to_string(&monster).unwrap() + "\n";
        write(folder, JSON_LINES, monsters::mixed(size).map(line).collect::<String>());
    },
};

pub const POWERS: Input =
    Input { name: "powers", write: |folder, size| write(folder, SCRIPT, with_powers(size)) };

pub const HEIRS: Input = Input {
    name: "heirs",
    write: |folder, size| write(folder, SCRIPT, guide(monsters::legal(size), scripts::inheriting)),
};

pub const BUILT: Input = Input {
    name: "built",
    write: |folder, size| write(folder, SCRIPT, script("building-creatures", (0..size).map(scripts::built))),
};

pub const BUILT_HEIRS: Input = Input {
    name: "built-heirs",
    write: |folder, size| {
        write(folder, SCRIPT, script("building-creatures", (0..size).map(scripts::built_inheriting)))
    },
};

pub const ONE_LINE: Input = Input {
    name: "one-line",
    write: |folder, size| {
        let on_one_line = |monster: &Monster| {
            scripts::with_powers(monster)
                .replace("{\n  ", "{")
                .replace("\n  ", ",")
                .replace("\n}", "}")
                .replace(", ", ",")
        };
        write(folder, SCRIPT, guide(monsters::legal(size), on_one_line));
    },
};

pub const SPREAD_OUT: Input = Input {
    name: "spread-out",
    write: |folder, size| {
        let text = with_powers(size).replace(", ", " # as in the book\n\t\t").replace("\" {", "\"\n{");
        write(folder, SCRIPT, text.replace('\n', "\r\n"));
    },
};

pub const PASTED: Input = Input {
    name: "pasted",
    write: |folder, size| {
        let text = with_powers(size)
            .replace("\"Monster", "“Monster")
            .replace("\" {", "” {")
            .replace(": ", ":\u{A0}");
        let respell = |text: String, name: &&str| text.replace(name, &name.to_uppercase().replace(' ', "_"));
        let text = "\u{FEFF}".to_owned() + TRAITS.iter().fold(text, respell).as_str();
        write(folder, SCRIPT, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    },
};

pub const SMALL_FILES: Input = Input {
    name: "small-files",
    write: |folder, size| {
        for monster in monsters::legal(size) {
            let name = format!("{}/{}.creature", monster.number / 100, monster.number);
            write(folder, &name, guide([monster].into_iter(), scripts::with_powers));
        }
    },
};

pub const MANY_PARTS: Input = Input {
    name: "many-parts",
    write: |folder, size| {
        write(folder, SCRIPT, script("building-creatures", [scripts::many_parts(size)].into_iter()))
    },
};

/// A table of `size` rows, a tenth as many definitions, and 100 creatures.
pub const LARGE_GAME: Input = Input {
    name: "large-game",
    write: |folder, size| {
        let row = |row: usize| format!("Kind {row}: {{ might: {}, price: {}/8 }}\n", row % 19, row % 23);
        let stat = |stat: usize| {
            format!("stat s{stat} = max(s{}, kind.might) + {} * kind.price\n", stat / 2, stat % 7)
        };
        let opening =
            "table kinds { might: integer, price: number }\ninput kind: kinds\nstat s0 = kind.might\n";
        let layout = "layout {\n  section \"Stats\" {\n    show other stats\n  }\n}\n";
        let creature = |number: usize| {
            format!("creature \"Monster {number}\" {{ kind: Kind {} }}\n", number * size / 100)
        };
        write(folder, "rules/large/game.yaml", "title: Large\n");
        write(folder, "rules/large/kinds.yaml", (0..size).map(row).collect::<String>());
        write(
            folder,
            "rules/large/large.rules",
            [opening, &(1..size / 10).map(stat).collect::<String>(), layout].concat(),
        );
        write(folder, SCRIPT, script("large", (0..100).map(creature)));
    },
};

pub const ILLEGAL: Input = Input {
    name: "illegal",
    write: |folder, size| write(folder, SCRIPT, guide(monsters::illegal(size), scripts::with_powers)),
};

pub const MISSPELT: Input = Input {
    name: "misspelt",
    write: |folder, size| write(folder, SCRIPT, with_powers(size).replace("vigor", "vigour")),
};

/// A git repository whose rules have been edited since the last commit. `old/` has the rules of before.
pub const EDITED: Input = Input {
    name: "edited",
    write: |folder, size| {
        for copy in [".", "old"] {
            Job::statwright(folder, &["init", copy, "--game", "monster-guide"]).output();
            std::fs::remove_file(folder.join(copy).join("monster-guide.creature")).unwrap();
        }
        let author = [
            "-c",
            "user.name=Benchmark",
            "-c",
            "user.email=benchmark@example.com",
            "-c",
            "commit.gpgsign=false",
        ];
        for command in [&["init"][..], &["add", "rules"], &["commit", "--message", "Add the rules"]] {
            Job::new("git", folder, &[&author, command].concat()).output();
        }
        let powers = std::fs::read_to_string(folder.join("rules/monster-guide/powers.rules")).unwrap();
        assert!(powers.contains("7d10"));
        write(folder, "rules/monster-guide/powers.rules", powers.replace("7d10", "8d10"));
        write(folder, SCRIPT, with_powers(size));
    },
};

/// Without this, all inputs would share the snapshots beside the rules.
pub const OWN_SNAPSHOTS: [&str; 2] = ["--snapshots", "snapshots"];

pub const ACCEPTED: Input = Input {
    name: "accepted",
    write: |folder, size| {
        write(folder, SCRIPT, with_powers(size));
        Job::statwright(folder, &[["test", "--accept"], OWN_SNAPSHOTS].concat()).output();
    },
};

pub const SPREADSHEET: Input = Input {
    name: "spreadsheet",
    write: |folder, size| {
        let headings = format!("name,template,rank,size,spend {}\n", TRAITS.join(",spend "));
        let row = |Monster { number, template, rank, size, spend, .. }| {
            let spend = spend.map(|points| points.to_string()).join(",");
            format!("Monster {number},{},{rank},{},{spend}\n", TEMPLATES[template], SIZES[size])
        };
        write(
            folder,
            "all.csv",
            std::iter::once(headings).chain(monsters::legal(size).map(row)).collect::<String>(),
        );
    },
};

/// Creatures with powers, and their workbook.
pub const WORKBOOK: Input = Input {
    name: "workbook",
    write: |folder, size| {
        write(folder, SCRIPT, with_powers(size));
        Job::statwright(folder, &["export", "--output", "all.xlsx"]).output();
    },
};

/// Creatures with powers, and the example templates.
pub const TEMPLATED: Input = Input {
    name: "templated",
    write: |folder, size| {
        write(folder, SCRIPT, with_powers(size));
        for example in ["booklet", "cards", "wiki"] {
            Job::statwright(folder, &["render", "--example", example]).output();
        }
    },
};

/// A large game, and the workbook of its tables.
pub const TABLES: Input = Input {
    name: "tables",
    write: |folder, size| {
        (LARGE_GAME.write)(folder, size);
        Job::statwright(folder, &["export", "--tables", "large", "--output", "tables.xlsx"]).output();
    },
};

pub fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) {
    std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    std::fs::write(folder.join(name), contents).unwrap();
}

fn guide(monsters: impl Iterator<Item = Monster>, text: impl Fn(&Monster) -> String) -> String {
    script("monster-guide", monsters.map(|monster| text(&monster)))
}

fn with_powers(size: usize) -> String {
    guide(monsters::legal(size), scripts::with_powers)
}
