//! `show --format markdown|html|homebrewery|obsidian`

use crate::support::{Run, Sandbox};

const FORMATS: [&str; 4] = ["markdown", "html", "homebrewery", "obsidian"];

const RULES: &str = r#"
input might: integer = 1
input kind: text = "beast"
stat bite = 2 * might
part trick { stat cost = might }
error too-strong when might > 5 "has {might} might"
layout {
  title kind
  section "Body" { show bite show might }
  grid "Grid" { show might show kind }
  list "Tricks" { show "cost {t.cost}" as "{t}" for each t in trick }
}
"#;

const WOLF: &str = r#"creature "Wolf" { might: 2, trick "Howl", trick "Leap", notes: "Grey.\nHungry." }"#;

const AWKWARD: &str = r#"creature "<b> ``` }}" {
  kind: "a | b"
  trick "[[x]](y)" { notes: "=1+1" }
  notes: "}}\n```\n\\page\n- *x* & a::b\n1. #y"
}"#;

fn show(creatures: &str, format: &str, flags: &[&str]) -> Run {
    let script = format!("use g\n{creatures}");
    let files = [
        ("rules/g/game.yaml", "title: G\ncredit: By <us>."),
        ("rules/g/g.rules", RULES),
        ("a.creature", &script),
    ];
    Sandbox::with(&files).run(&[&["show", "--format", format], flags].concat())
}

#[test]
fn markdown_follows_the_layout() {
    assert_eq!(
        show(WOLF, "markdown", &[]).ends_with(0).stdout,
        "## Wolf\n\n*beast*\n\n**Body** Bite 4 · Might 2\n\n\
         **Grid**\n\n| Might | Kind |\n| :-: | :-: |\n| 2 | beast |\n\n\
         **Tricks**\n\n- **Howl** cost 2\n- **Leap** cost 2\n\n\
         **Notes**\n\n- Grey.\n- Hungry.\n\nBy &lt;us&gt;.\n"
    );
}

#[test]
fn homebrewery_is_a_monster_block() {
    assert_eq!(
        show(WOLF, "homebrewery", &[]).ends_with(0).stdout,
        "{{monster,frame\n## Wolf\n*beast*\n___\n**Body** :: Bite 4 · Might 2\n___\n\
         | **Might** | **Kind** |\n| :-: | :-: |\n| 2 | beast |\n\
         ### Tricks\n***Howl*** :: cost 2\n***Leap*** :: cost 2\n\
         ### Notes\nGrey.\n\nHungry.\n}}\n\n\\column\n\nBy &lt;us&gt;.\n\n"
    );
}

/// In the Homebrewery a wolf is under 300 pixels tall, and a column 939.
#[test]
fn homebrewery_turns_the_page_when_two_columns_are_full() {
    let pack: String = (0..13).map(|number| WOLF.replace("Wolf", &format!("Wolf {number}")) + "\n").collect();
    let brew = show(&pack, "homebrewery", &[]).stdout;
    let wolves: Vec<usize> = brew.split("\\page\n").map(|page| page.matches("{{monster").count()).collect();
    assert_eq!(wolves, [6, 6, 1]);
    assert_eq!(brew.split("\\column\n").next().unwrap().matches("{{monster").count(), 3);
}

/// A column holds 62 lines, each of at most 12 such words.
#[test]
fn a_homebrewery_block_that_is_larger_than_a_page_goes_on_over_the_next() {
    for (notes, in_a_column) in [("word\\n".repeat(400), 62), ("word ".repeat(4_000), 62 * 12)] {
        let brew = show(&format!("creature \"Tall\" {{ notes: \"{notes}\" }}"), "homebrewery", &[]).stdout;
        assert_eq!(brew.matches("word").count(), notes.matches("word").count());
        let pages: Vec<&str> = brew.split("\\page\n").filter(|page| page.contains("word")).collect();
        assert!(pages[1..].iter().all(|page| page.contains("## Tall (continued)\n### Notes\n")), "{brew}");
        let mut columns = pages.iter().flat_map(|page| page.split("\\column\n"));
        assert!(columns.all(|column| column.matches("word").count() <= in_a_column), "{brew}");
    }
}

fn laid_out(layout: &str, format: &str) -> String {
    let rules = format!("layout {{ {layout} }}");
    let script = "use g\ncreature \"It\" { notes: \"Own\" }";
    let files = [("rules/g/game.yaml", "title: G"), ("rules/g/g.rules", &rules), ("a.creature", script)];
    Sandbox::with(&files).run(&["show", "--format", format]).ends_with(0).stdout
}

#[test]
fn each_homebrewery_grid_is_the_first_table_after_a_rule() {
    let grid = |title| format!("grid \"{title}\" {{ show n as \"N{{n}}\" for each n in 1 to 9 }}");
    let table = "___\n| **N1** | **N2** | **N3** |\n| :-: | :-: | :-: |\n| 1 | 2 | 3 |\n\
                 | **N4** | **N5** | **N6** |\n| 4 | 5 | 6 |\n| **N7** | **N8** | **N9** |\n| 7 | 8 | 9 |\n";
    let brew = laid_out(&(grid("A") + &grid("B")), "homebrewery");
    assert!(brew.contains(&[table, "\n{{grid\n", table, "}}\n"].concat()), "{brew}");
}

#[test]
fn obsidian_shows_every_section_under_a_title_that_stays_text() {
    let note = laid_out("section \"Notes\" { show 1 as \"A\" } section \"*B* <i>\" { show 2 }", "obsidian");
    let traits = "  - name: \"Notes\"\n    desc: \"A 1<br>Own\"\n  - name: \"&#42;B&#42; &lt;i&gt;\"\n";
    assert!(note.contains(traits), "{note}");
}

#[test]
fn a_note_is_never_aligned_or_made_a_link() {
    let creature = r#"creature "It" { notes: "-: a\n:-: b\nwww.a.org http://a.org me@a.org" }"#;
    show(creature, "markdown", &[]).says("- www\\.a.org http\\://a.org me<span>@</span>a.org\n");
    show(creature, "homebrewery", &[])
        .says("\\-&#58; a\n\n&#58;-&#58; b\n\nwww&#46;a.org http&#58;//a.org me<span>@</span>a.org\n");
}

#[test]
fn obsidian_is_a_statblock_of_traits() {
    assert_eq!(
        show(WOLF, "obsidian", &[]).ends_with(0).stdout,
        r#"```statblock
layout: Basic 5e Layout
dice: false
name: "Wolf"
type: "beast"
traits:
  - name: "Body"
    desc: "Bite 4 · Might 2"
  - name: "Grid"
    desc: "Might 2 · Kind beast"
  - name: "Tricks"
    desc: "**Howl** cost 2<br>**Leap** cost 2"
  - name: "Notes"
    desc: "Grey.<br>Hungry."
```

By &lt;us&gt;.
"#
    );
}

#[test]
fn html_is_one_file_with_an_index_in_order() {
    let page = show(&format!("{WOLF}\ncreature \"ant\" {{}}"), "html", &[]).ends_with(0).stdout;
    let links: Vec<&str> = page.split("href=").skip(1).map(|rest| rest.split('<').next().unwrap()).collect();
    assert_eq!(links, ["\"#creature-2\">ant", "\"#creature-1\">Wolf"]);
    for piece in
        ["<article id=\"creature-2\">", "<span>Bite</span> <b>4</b>", "break-inside: avoid", "By &lt;us&gt;."]
    {
        assert!(page.contains(piece), "{piece}");
    }
    assert!(["src=", "url(", "<script", "@import"].iter().all(|outside| !page.contains(outside)));
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"));
}

#[test]
fn users_text_stays_text_in_markdown_and_html() {
    show(AWKWARD, "markdown", &[])
        .says("## &lt;b&gt; \\`\\`\\` \\}\\}\n")
        .says("| 1 | a \\| b |\n")
        .says("- \\}\\}\n- \\`\\`\\`\n- \\\\page\n- \\- \\*x\\* &amp; a:\\:b\n- 1\\. \\#y\n- **\\[\\[x\\]\\](y)** =1+1\n");
    show(AWKWARD, "html", &[]).says(">&lt;b&gt; ``` }}</h2>").says(">&lt;b&gt; ``` }}</a>");
}

#[test]
fn users_text_cannot_end_or_format_a_homebrewery_block() {
    let brew = show(AWKWARD, "homebrewery", &[]).says("| 1 | a &#124; b |").stdout;
    let counts = ["}}", "{{", "::", "`", "<", "[", "\\page"].map(|sign| brew.matches(sign).count());
    assert_eq!(counts, [1, 1, 3, 0, 0, 0, 0], "{brew}");
}

#[test]
fn users_text_cannot_end_an_obsidian_block_or_become_a_link() {
    let note = show(&AWKWARD.replace("a | b", "[[[a]](b)"), "obsidian", &[]).stdout;
    let [_, block, _] = note.split("```").collect::<Vec<_>>()[..] else { panic!("{note}") };
    assert!(!block.contains("[[") && !block.contains("]("), "{block}");
    let yaml: serde_json::Value = serde_yaml::from_str(block.strip_prefix("statblock").unwrap()).unwrap();
    assert_eq!(yaml["name"], "<b> ``` }}");
    assert_eq!(yaml["type"].as_str().unwrap().replace('\u{2060}', ""), "[[[a]](b)");
    assert_eq!(yaml["traits"][2]["desc"], "**&#91;&#91;x&#93;&#93;(y)** cost 1");
}

#[test]
fn no_format_passes_a_terminal_escape() {
    for format in FORMATS {
        let run =
            show("creature \"a\u{1B}[2J\" { kind: \"\u{9B}\", notes: \"\u{7}\" }", format, &[]).ends_with(0);
        assert!(!run.text().contains(|c: char| c.is_control() && c != '\n'), "{format}");
    }
}

#[test]
fn a_block_carries_its_problems_unless_they_are_hidden() {
    let creatures =
        "creature \"Ox\" { might: 9 }\ncreature \"Yak\" { might: 7, waive: too-strong { reason: \"Boss\" } }";
    for format in FORMATS {
        let shown = show(creatures, format, &[]).ends_with(0).stdout;
        assert!(shown.contains("Error too-strong") && shown.contains("has 7 might (Boss)"), "{shown}");
        let hidden = show(creatures, format, &["--hide-problems"]).ends_with(0);
        assert!(!hidden.stdout.contains("too-strong") && hidden.stderr.contains("Ox: has 9 might"));
    }
}

#[test]
fn an_unreadable_creature_hides_no_other() {
    for format in FORMATS {
        let run = show(&format!("creature \"Bad\" {{ mihgt: 1 }}\n{WOLF}"), format, &[]).ends_with(2);
        assert!(run.stdout.contains("Howl") && run.stdout.contains("Error unknown-name"), "{format}");
    }
}
