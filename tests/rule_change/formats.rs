//! How a diff is printed.

use crate::support::{Run, Sandbox};
use crate::{SHIPS, fleet};

fn many_skiffs(count: usize) -> Sandbox {
    let sandbox = fleet();
    let ships: String = (0..count)
        .map(|number| format!("creature \"S{number}\" {{ hull: Skiff, crew: {} }}\n", 1 + number % 2))
        .collect();
    sandbox.write(SHIPS, format!("use fleet\n{ships}"));
    sandbox
}

#[test]
fn equal_changes_take_one_line() {
    let sandbox = many_skiffs(150);
    let arguments = ["diff", "--set", "hulls.Skiff.plating=3"];
    let run = sandbox.run(&arguments).says("    toughness  +2  S0, S1, S2 and 147 more\n");
    assert_eq!(run.stdout.lines().count(), 9);
    sandbox.run(&[&arguments[..], &["--all"]].concat()).says("S148, S149\n");
}

#[test]
fn a_long_list_is_cut_short_and_counted() {
    let (sandbox, arguments) = (many_skiffs(150), ["diff", "--set", "hulls.Skiff.berths=1"]);
    let run =
        sandbox.run(&arguments).says("… and 25 more; `--all` shows them").says("150 changed, 75 now illegal");
    assert_eq!(run.stdout.matches("error[crowded]").count(), 50);
    assert_eq!(
        sandbox.run(&[&arguments[..], &["--all"]].concat()).stdout.matches("error[crowded]").count(),
        75
    );
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let sandbox = many_skiffs(700);
    for format in ["text", "json"] {
        let arguments =
            ["diff", "--set", "hulls.Skiff.berths=1", "--ruling", "rounding=up", "--all", "--format", format];
        let [one, three] =
            ["1", "3"].map(|threads| Run::of(sandbox.command(&arguments).env("RAYON_NUM_THREADS", threads)));
        assert_eq!(one.says("700 changed").stdout, three.stdout);
    }
}

#[test]
fn markdown_is_a_page_of_tables() {
    assert_eq!(
        fleet().run(&["diff", "--set", "hulls.Skiff.berths=1", "--format", "markdown"]).stdout,
        "# What the rule change does

1 rule change; 3 creatures compared: 1 changed, 1 now illegal

## Rule changes

| Rule | Old | New | Where |
| --- | --: | --: | --- |
| `hulls.Skiff.berths` | 2 | 1 | --set |

## Now illegal

| Creature | Problem | Cause | Where |
| --- | --- | --- | --- |
| Gull | error\\[crowded\\]: 1 too many aboard | `hulls.Skiff.berths` | ships.creature:3 |

## Changes by cause

| Cause | What | Change | Creatures |
| --- | --- | --- | --- |
| `hulls.Skiff.berths` | room | 0 → -1 | Gull |

## Rules compared

rules for fleet: rules/fleet
"
    );
}

#[test]
fn the_chart_has_a_bar_for_each_distance_to_one_scale() {
    let sets =
        ["hulls.Skiff.plating=0", "hulls.Sloop.plating=9", "guns.Swivel.shot=2d6"].map(|set| ["--set", set]);
    let page = fleet().run(&[&["diff", "--format", "html"], sets.as_flattened()].concat());
    page.says("<span class=\"down\"><i style=\"width: 10.0%\"></i><b>-1</b></span><span class=\"count\">1 creature<")
        .says("<span class=\"up\"><i style=\"width: 70.0%\"></i><b>+7</b></span><span class=\"count\">2 creatures<")
        .says("<span class=\"up\"><i style=\"width: 35.0%\"></i><b>+1d6</b></span><span class=\"count\">1 part<");
}

#[test]
fn a_name_stays_text_in_every_format() {
    let sandbox = fleet();
    sandbox.edit(SHIPS, "Gull", "<s>a | b ``` \u{1b}[2J");
    let printed = |format| sandbox.run(&["diff", "--set", "hulls.Skiff.berths=1", "--format", format]).stdout;
    for format in ["text", "json", "markdown", "html"] {
        assert!(!printed(format).contains('\u{1b}'), "{format}");
    }
    assert!(printed("markdown").contains("| &lt;s&gt;a \\| b \\`\\`\\` "));
    assert!(printed("html").contains("&lt;s&gt;a | b") && !printed("html").contains("<s>"));
}
