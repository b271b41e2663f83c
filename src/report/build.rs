//! The answer to `build`, in words.

use super::{Palette, counted, place_words, write_problem};
use crate::search::{Clash, Demand, DemandKind, Proof};
use crate::source::printable;
use crate::syntax::one_line;
use std::time::Duration;

/// What is known of the best build after so long.
pub fn proof(proof: &Proof, elapsed: Duration) -> String {
    match proof {
        Proof::Proved => "proved best".to_owned(),
        _ => format!("best found in {}{}", seconds(elapsed), advice(proof)),
    }
}

pub fn not_found(proof: &Proof, elapsed: Duration) -> String {
    format!("no legal build found in {}, and none ruled out{}", seconds(elapsed), advice(proof))
}

/// Why a search that did not end could not have.
pub fn advice(proof: &Proof) -> String {
    match proof {
        Proof::CutShort(kind) => {
            format!(
                "; only a few of each {kind} were tried, as the game has no line such as `builder chooses {kind} up to 3`"
            )
        }
        _ => String::new(),
    }
}

pub fn growth(growing: &[String]) -> String {
    printable(&format!("{} can grow for ever", growing.join(" and "))).into_owned()
}

pub fn shortfall(made: usize, wanted: usize) -> String {
    format!("found only {} of the {wanted}", counted(made, "different creature"))
}

/// Ends a line that says what cannot be had, and gives a line to each rule that is to blame.
pub fn clash(clash: &Clash, palette: Palette) -> String {
    let mut out = match clash.demands.len() {
        0 => ", whatever is chosen\n",
        1 => ", as nothing that may be chosen meets this:\n",
        _ => ", as these cannot all hold:\n",
    }
    .to_owned();
    for demand in &clash.demands {
        out.extend(["  ", &printable(&describe(demand)), "\n"]);
    }
    clash.problems.iter().for_each(|problem| write_problem(&mut out, problem, None, palette));
    out
}

fn describe(Demand { kind, place }: &Demand) -> String {
    let (written, at) = (one_line(place.text()), place_words(place));
    match kind {
        DemandKind::Check(code, doc) if doc.is_empty() => format!("{code} ({at})"),
        DemandKind::Check(code, doc) => format!("{code}: {} ({at})", one_line(doc)),
        DemandKind::Condition => format!("--where {written}"),
        DemandKind::Range => format!("{written} ({at})"),
        DemandKind::Expectation => format!("expect {{ {written} }} ({at})"),
        DemandKind::Formula => format!("the formula `{written}`, which is kept ({at})"),
        DemandKind::Goal => format!("{written} must have a value"),
    }
}

fn seconds(elapsed: Duration) -> String {
    format!("{:.1} s", elapsed.as_secs_f64())
}
