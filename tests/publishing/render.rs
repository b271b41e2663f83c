//! `render`, and its examples.

use crate::support::{Run, Sandbox, assert_holds, checkout};
use serde_json::{Value, json};

const SCRIPT: &str = r#"use srd-5e
creature "Rat" { challenge: 1/8, hit dice: 2, size: Tiny }
creature "=<b>*[[X]]* & \"Y\" 5%" { challenge: 2, hit dice: 1, notes: "<script>![a](a.png) *loud*" }
creature "Bat" { challenge: 0, hit dice: 1 }
"#;

fn render(name: &str, template: &str, flags: &[&str]) -> Run {
    Sandbox::with(&[("a.creature", SCRIPT), (name, template)]).run(&[&["render", name], flags].concat())
}

#[track_caller]
fn filled(name: &str, template: &str) -> String {
    render(name, template, &[]).ends_with(0).stdout
}

#[test]
fn a_template_sees_creatures_tables_and_lists() {
    let template = "{% for c in select(where='challenge < 1', sort='name') %}{{ c.name }} {{ c.inputs.size }} \
        {{ c.inputs.challenge | number }} {{ c.stats.hit_points }}{% if c.notes %}!{% endif %}; {% endfor %}\
        {{ tables.sizes.Huge.hit_die }} {{ find('rat').stats.xp }} {{ stat_block('Rat').title }}";
    assert_eq!(filled("a.txt", template), "Bat Medium 0 4; Rat Tiny 0.125 5; 1d12 25 Tiny monster");
    assert_eq!(filled("a.txt", "{{ (['a', 'b'] | zip([1, 2]) | as_map).b }}"), "2");
    assert!(filled("a.md", "{{ stat_block('Rat') }}").contains("## Rat\n"));
    assert!(filled("a.html", "{{ stat_block(creatures[0]) }}").contains("<article id=\"creature-1\">"));
}

#[test]
fn values_stay_text_in_each_kind_of_file() {
    let cases = [
        ("a.html.jinja", "=&lt;b&gt;*[[X]]* &amp; &quot;Y&quot; 5%"),
        ("a.md", r"\=&lt;b&gt;\*\[\[X\]\]\* &amp; &quot;Y&quot; 5%"),
        ("a.wiki", "&#61;&#60;b&#62;&#42;&#91;&#91;X&#93;&#93;&#42; &#38; &#34;Y&#34; 5%"),
        ("a.json", r#""=\u003cb>*[[X]]* & \"Y\" 5%""#),
        ("a.csv", r#""'=<b>*[[X]]* & ""Y"" 5%""#),
        ("a.tex", r#"=\textless{}b\textgreater{}*{[}{[}X{]}{]}* \& "Y" 5\%"#),
    ];
    for (name, escaped) in cases {
        assert_eq!(filled(name, "{{ creatures[1].name }}"), escaped, "{name}");
    }
    assert_eq!(
        filled("a.html", "{{ ('x ' ~ creatures[1].notes) | markdown }}"),
        "<p>x &lt;script&gt;a <em>loud</em></p>\n"
    );
}

#[test]
fn a_misspelt_name_is_an_error_with_its_place() {
    let slips = [
        ("{{ creatures[0].stats.hit_pionts }}", "`hit_points`"),
        ("{% if creatures[0].ntoes %}{% endif %}", "`notes`"),
        ("{% for c in cretures %}{% endfor %}", "`creatures`"),
        ("{{ tables.sizes.Hughe.hit_die }}", "`Huge`"),
        ("{{ stat_block('Ratt') }}", "`Rat`"),
        ("{{ stat_block('Rat', layout='player') }}", "`players`"),
        ("{{ select(where='chalenge > 1') }}", "`challenge`"),
        ("{{ creatures | sort(attribute='stats.hit_pionts') | length }}", "`hit_points`"),
        ("{{ creatures | selectattr('lgeal') | list }}", "`legal`"),
        ("{{ {'a': [creatures[0].nmae]} }}", "`name`"),
        ("{{ creature.name }}", "--each"),
        ("{{ 1 | uper }}", "uper"),
        ("{% for %}", "error[syntax]"),
    ];
    for (slip, advice) in slips {
        let run = render("a.txt", &format!("Title\n{slip}"), &[]).ends_with(2).says("a.txt:2:").says(advice);
        assert_eq!(run.stdout, "");
    }
    let sandbox = Sandbox::with(&[
        ("a.creature", SCRIPT),
        ("a.html", "{% include 'b.md' %}"),
        ("b.md", "\n\n{{ titel }}"),
    ]);
    sandbox.run(&["render", "a.html"]).ends_with(2).says("b.md:3:").says("`title`");
}

#[test]
fn a_template_reads_only_its_own_folder_and_is_never_replaced() {
    let sandbox = Sandbox::with(&[
        ("a.creature", SCRIPT),
        ("t/.hidden", "x"),
        ("t/b.md", "B"),
        ("t/a.html", "{% include 'b.md' %}"),
    ]);
    for output in ["t/a.html", "t/b.md"] {
        sandbox.run(&["render", "t/a.html", "--output", output]).ends_with(2).says("part of the template");
    }
    assert_eq!(sandbox.read("t/b.md"), "B");
    for name in ["../a.creature", ".hidden"] {
        sandbox.write("t/c.txt", format!("{{% include '{name}' %}}"));
        sandbox.run(&["render", "t/c.txt"]).ends_with(2).says("outside the template's folder");
    }
}

#[test]
fn each_creature_gets_a_file_of_its_own() {
    let names = ["Rat", "Rat!", "../up", "CON", "?"].map(|name| format!("creature \"{name}\" {{}}\n"));
    let script = format!("use building-creatures\n{}", names.concat());
    let sandbox = Sandbox::with(&[("a.creature", &script), ("a.txt", "{{ creature.name }}")]);
    sandbox.run(&["render", "a.txt", "--each", "--output", "out"]).ends_with(0);
    let files =
        ["rat", "rat~2", "up", "creature-con", "creature-"].map(|it| sandbox.read(&format!("out/{it}.txt")));
    assert_eq!(files, ["Rat", "Rat!", "../up", "CON", "?"]);
}

fn with_example(name: &str, game: &str, arguments: &[&str]) -> Sandbox {
    let (sandbox, bestiary) = (Sandbox::new(), checkout().join("rules").join(game).join("bestiary"));
    sandbox.run(&["render", "--example", name]).ends_with(0);
    sandbox.run(&["render", "--example", name]).ends_with(2).says("there already");
    sandbox
        .run(&[&["render", arguments[0], bestiary.to_str().unwrap()], &arguments[1..]].concat())
        .ends_with(0);
    sandbox
}

#[test]
fn the_examples_suit_every_game() {
    for (game, name, file) in
        [("monster-guide", "Rain Hare", "rain-hare"), ("srd-5e", "Ember Ram", "ember-ram")]
    {
        let booklet = with_example("booklet", game, &["booklet.html.jinja", "-o", "b.html"]).read("b.html");
        assert!(
            booklet.contains(&format!("{name}</h2>"))
                && booklet.contains("<img src=\"data:image/svg+xml;base64,")
        );
        for target in booklet.split("href=\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            assert!(booklet.contains(&format!("id=\"{target}\"")), "{target}");
        }
        let cards = with_example("cards", game, &["cards.html.jinja", "--layout", "players", "-o", "c.html"]);
        assert!(cards.read("c.html").contains(&format!("<h2>{name}</h2>")));
        let wiki = with_example("wiki", game, &["page.wiki.jinja", "--each", "-o", "pages"]);
        assert!(
            wiki.read(&format!("pages/{file}.wiki"))
                .starts_with(&format!("{{| class=\"wikitable\"\n|+ {name}\n"))
        );
    }
}

#[test]
fn the_foundry_actor_has_the_keys_of_the_dnd5e_system() {
    let sandbox = with_example("foundry", "srd-5e", &["actor.json.jinja", "--each", "-o", "actors"]);
    let read =
        |path: &std::path::Path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    for file in std::fs::read_dir(sandbox.path("actors")).unwrap() {
        assert_eq!(read(&file.unwrap().path())["type"], "npc");
    }
    let ram = read(&sandbox.path("actors/ember-ram.json"));
    let system = json!({
        "abilities": {"str": {"value": 19, "proficient": 0}},
        "skills": {"ath": {"value": 1, "ability": "str"}},
        "attributes": {
            "ac": {"calc": "natural", "flat": 15},
            "hp": {"max": 76, "formula": "9d10+27"},
            "movement": {"walk": "40", "climb": "30"},
            "senses": {"ranges": {"darkvision": 60}, "special": ""},
        },
        "details": {"cr": 4, "type": {"value": "elemental"}},
        "traits": {"size": "lg", "di": {"value": ["fire"]}, "ci": {"value": ["exhaustion", "petrified"]}},
    });
    assert_holds(&system, &ram["system"], "system");
    let damage = |formula, kind| json!({"custom": {"enabled": true, "formula": formula}, "types": [kind]});
    let horns = json!({
        "attack": {"flat": true, "bonus": "6"},
        "damage": {"includeBase": false, "parts": [damage("2d6+4", "bludgeoning"), damage("1d4", "fire")]},
    });
    assert_holds(&horns, &ram["items"][0]["system"]["activities"]["dnd5eactivity000"], "Horns");
}
