//! `book`

use crate::support::Sandbox;

/// The rows of the first table under a heading.
fn table(book: &str, heading: &str) -> Vec<Vec<String>> {
    let lines = book.lines().skip_while(|line| !line.ends_with(&format!("# {heading}")));
    let rows =
        lines.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|')).skip(2);
    rows.map(|row| row.trim_matches('|').split('|').map(|cell| cell.trim().to_owned()).collect()).collect()
}

fn book(arguments: &[&str]) -> String {
    Sandbox::new().run(&[&["book"], arguments].concat()).ends_with(0).stdout
}

#[test]
fn the_36_attacks_have_their_printed_prices() {
    // The rule text's prices for Strike. Shoot costs 1 more, and Spell 2.
    let printed = [
        ("Direct", "Physical Damage Might", 0),
        ("Direct", "Physical Damage Knowledge", 1),
        ("Direct", "Physical Damage Aura", 2),
        ("Direct", "Mental Damage Knowledge", 2),
        ("Direct", "Mental Damage Aura", 3),
        ("Direct", "Spiritual Damage Aura", 4),
        ("Indirect", "Physical Virulence Vigor", 1),
        ("Indirect", "Physical Virulence Mind", 2),
        ("Indirect", "Physical Virulence Soul", 3),
        ("Indirect", "Mental Virulence Mind", 3),
        ("Indirect", "Mental Virulence Soul", 4),
        ("Indirect", "Spiritual Virulence Soul", 5),
    ];
    let listed: Vec<String> =
        table(&book(&["building-creatures"]), "Attacks").iter().map(|row| row.join(" ")).collect();
    assert_eq!(listed.len(), 36);
    for (mode, harm, cost) in printed {
        for (extra, delivery) in ["Strike", "Shoot", "Spell"].iter().enumerate() {
            assert!(
                listed.contains(&format!("{mode} {delivery} {harm} {}", cost + extra)),
                "{delivery} {harm}"
            );
        }
    }
}

#[test]
fn the_14_items_show_both_prices_of_a_misprint() {
    let reference = book(&["building-creatures"]);
    let items = table(reference.split_once("## Price lists").unwrap().1, "Equipment");
    assert_eq!(items.len(), 14);
    assert_eq!(
        [&items[9], &items[13]],
        [&["Tiny Weapon", "1/8", ""], &["Extra-Large Weapon", "1-1/4", "1-3/4"]]
    );
}

#[test]
fn the_book_follows_the_rules_when_they_change() {
    let changed = book(&[
        "building-creatures",
        "--set",
        "deliveries.Strike.cost=5",
        "--ruling",
        "direct spiritual virulence=allowed",
    ]);
    let attacks = table(&changed, "Attacks");
    assert_eq!((attacks.len(), &*attacks[0][5]), (39, "5"));
    assert_eq!(table(&changed, "Deliveries")[0][..2], ["Strike", "5"]);
    assert_eq!(table(&changed, "Rulings")[8][2], "allowed");
}

#[test]
fn the_book_teaches_a_games_keys_tables_checks_and_rulings() {
    let reference = book(&["monster-guide"]);
    assert_eq!(
        table(&reference, "What a script may say")[0][..3],
        ["`template`", "one of the templates: Outsider, Spirit, Revenant", "must be given"]
    );
    assert_eq!(table(&reference, "Revenant: ranks")[0], ["1", "Zombie", "9", "4"]);
    assert_eq!(table(&reference, "Limits")[0], ["Physical Defense", "`= 2 * rank`"]);
    assert!(table(&reference, "Checks").iter().any(|check| check[..2] == ["`unspent-points`", "warning"]));
    assert!(reference.contains("`power: KIND {…}`") && reference.contains("The book is silent."));
}

#[test]
fn a_designers_text_stays_text() {
    let sandbox = Sandbox::with(&[
        ("g/game.yaml", "title: <b>\nabout: '- ```'"),
        ("g/g.rules", "## <i>\ntable things { note: text }\nstat bar = \"a | `b`\""),
        ("g/things.yaml", "a | b: { note: '}} <script>' }"),
    ]);
    sandbox
        .run(&["book", "./g"])
        .says("# &lt;b&gt;\n\n\\- \\`\\`\\`\n")
        .says("| a \\| b | \\}\\} &lt;script&gt; |")
        .says("<code>\"a &#124; &#96;b&#96;\"</code>");
    let page = sandbox.run(&["book", "./g", "--format", "html"]).says("<td>}} &lt;script&gt;</td>").stdout;
    assert!(!page.contains("<b>") && !page.contains("<i>"));
}

#[test]
fn a_price_list_with_too_many_forms_is_refused() {
    let rows: String = (0..50).map(|row| format!("- r{row}\n")).collect();
    let rules =
        "table t {}\npart p(a: t, b: t, c: t) { stat cost = 1 }\nprice list \"All\" of p showing cost";
    let sandbox =
        Sandbox::with(&[("rules/g/game.yaml", ""), ("rules/g/g.rules", rules), ("rules/g/t.yaml", &rows)]);
    sandbox.run(&["book", "g"]).ends_with(2).says("the price list `All` has more than 100000 forms");
}
