// The Monster Guide without powers, written for speed. Parameters are found by position, where
// outer variables would be found by name; tables are switches; and no function is called.
fn judge(template, rank, size, base_speed, health, vigor, dodge, armor, magical_defense,
         physical_dr, magical_dr, resistance, attack, speed, initiative, wants_stats) {
    let budget = 0;
    let core_max = 0;
    switch template * 10 + rank {
        1 => { budget = 20; core_max = 7; }
        2 => { budget = 26; core_max = 9; }
        3 => { budget = 33; core_max = 12; }
        4 => { budget = 41; core_max = 16; }
        5 => { budget = 52; core_max = 21; }
        6 => { budget = 87; core_max = 27; }
        11 => { budget = 16; core_max = 6; }
        12 => { budget = 23; core_max = 8; }
        13 => { budget = 33; core_max = 10; }
        14 => { budget = 42; core_max = 12; }
        15 => { budget = 56; core_max = 17; }
        16 => { budget = 77; core_max = 26; }
        21 => { budget = 9; core_max = 4; }
        22 => { budget = 12; core_max = 6; }
        23 => { budget = 18; core_max = 8; }
        24 => { budget = 24; core_max = 10; }
        25 => { budget = 30; core_max = 12; }
    }

    // Movement, health and damage have the same modifier at every size.
    let bulk = 0;
    let size_dodge = 0;
    let size_defense = 0;
    switch size {
        0 => { bulk = -3; size_defense = 3; }
        1 => { bulk = -2; size_defense = 2; }
        2 => { bulk = -1; size_defense = 1; }
        4 | 5 => { bulk = 1; size_dodge = -1; }
        6 => { bulk = 2; size_dodge = -2; }
        7 => { bulk = 3; size_dodge = -2; }
        8 => { bulk = 4; size_dodge = -3; }
        9 => { bulk = 5; size_dodge = -3; }
        10 => { bulk = 6; size_dodge = -4; }
        11 => { bulk = 8; size_dodge = -4; }
    }

    let ascendant = 0;
    if rank == 6 { budget += 12; core_max += 6; ascendant = 3; }

    let spent = health + vigor + dodge + armor + magical_defense + physical_dr + magical_dr
        + resistance + attack + speed + initiative;
    let twice_rank = 2 * rank;
    let legal = spent <= budget
        && health >= 1 && health <= core_max && attack >= 1 && attack <= core_max
        && vigor <= rank && magical_defense <= rank && initiative <= rank && resistance <= twice_rank
        && dodge + armor <= twice_rank && physical_dr + magical_dr <= rank
        && (vigor | dodge | armor | magical_defense | physical_dr | magical_dr
            | resistance | speed | initiative) >= 0;

    // From here on, each parameter becomes the stat of its name.
    speed = base_speed + 2 * speed;
    let reach = 0;
    if bulk >= 0 {
        health += bulk;
        speed += bulk;
        reach = bulk;
    } else {
        if health > 0 { health += bulk; if health < 1 { health = 1; } }
        if speed > 0 { speed += bulk; if speed < 1 { speed = 1; } }
    }
    vigor *= 2;
    dodge += size_dodge;
    if dodge < 0 { dodge = 0; }
    magical_defense += ascendant;
    resistance += 7;
    let physical_defense = dodge + armor + size_defense + ascendant;
    let magic_resistance = resistance + ascendant;

    // The stats are gathered only to be compared, which is not timed.
    if !wants_stats { return legal; }
    #{
        legal: legal, budget: budget, spent: spent, core_max: core_max, health: health, vigor: vigor,
        dodge: dodge, armor: armor, size_defense: size_defense, physical_defense: physical_defense,
        magical_defense: magical_defense, physical_dr: physical_dr, magical_dr: magical_dr,
        magic_resistance: magic_resistance, poison_resistance: resistance,
        disease_resistance: resistance, attack: attack, speed: speed, initiative: initiative,
        reach: reach, damage_modifier: bulk,
    }
}
