//! A game master can read a block without the book.

use crate::support::{Run, Sandbox};

fn block(game: &str, entries: &str, arguments: &[&str]) -> Run {
    let script = format!("use {game}\ncreature \"It\" {{\n{entries}\n}}");
    Sandbox::with(&[("it.creature", &script)]).run(&[&["show", "--format", "markdown"], arguments].concat())
}

#[test]
fn a_monster_shows_what_it_is_born_with_and_what_its_powers_do() {
    let entries = "template: Outsider, type: Demon, rank: 6, base speed: 4, power: Flight\n\
                   spend { health: 4, attack: 1 }, inherent { armor: 1, health: -9 }";
    let filled = ["--set", "types.Demon.inherent.armor=2", "--set", "powers.Flight.description=Can hover."];
    block("monster-guide", entries, &filled)
        .says("*Medium Outsider, Demon, rank 6 Duke, Ascendant*")
        .says("**Body** Health 0 ")
        .says("**Inherent** Base Speed 4 · Health -9 · Armor +3\n")
        .says("**Flight** slot 1, 10d10 (7d10 + 3). Can hover.\n");
    block("monster-guide", "template: Revenant, rank: 6", &[]).says("*Medium Revenant, rank 6*");
}

#[test]
fn an_attack_shows_its_range_and_what_opposes_it_and_an_item_its_limitations() {
    let entries = "attack \"Bow\": Direct Shoot Physical Damage (Might)\n\
                   attack \"Hex\": Indirect Spell Mental Virulence (Mind)\n\
                   equipment: Small Shield, equipment: Light Armor";
    block("building-creatures", entries, &[])
        .says("Direct Strike Physical Damage (Might) 0, close, against Dodge, cost 0\n")
        .says("Direct Shoot Physical Damage (Might) 0, ranged, against Duck, cost 1\n")
        .says("Indirect Spell Mental Virulence (Mind) 0, line of sight, against Dispel, cost 5\n")
        .says("**Small Shield** +1 Dodge, +1 Duck, Obvious, Accessible, cost 1/4\n")
        .says("**Light Armor** +1 Physical Armor, -1 Chase and Flee, cost 1/4\n");
    block("building-creatures", entries, &["--set", "items.Light Armor.limitations=1"])
        .says("-1 Chase and Flee, 1 limitation, cost 1/8\n");
}
