//! Makes two creatures, sets one on the other, and says why its attack is what it is.

use statwright::{Draft, Game, Problems};

fn main() -> Result<(), Problems> {
    let game = Game::built_in("monster-guide")?;
    let outsider = |name| Draft::named(name).set("template", "Outsider").set("rank", 1);
    let imp = game.creature(&outsider("Imp").set("size", "Small").set("spend.attack", 7))?;
    let guard = game.creature(&outsider("Guard").set("size", "Medium").set("spend.dodge", 2))?;

    for size in ["Small", "Large"] {
        let matchup = imp.with("size", size)?.versus(&guard, &[])?;
        if let Some(chance) = matchup.results()[0].stat("hit chance") {
            println!("A {size} imp hits the guard {chance} of the time.");
        }
    }
    print!("\n{}", imp.explain("attack")?);
    Ok(())
}
