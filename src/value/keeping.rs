//! The odds of the highest or lowest dice of a pool, found without listing its throws.
//!
//! Each face in turn is taken as the lowest one kept. Fewer dice than are kept lie above it, and the
//! total is that face for every kept die, plus what those dice have over it.

use super::Keep;
use super::weights::{Weight, add_scaled, binomial, with_die};

/// Consecutive faces of equal weight. A die is a rising list of these, and its lowest face is 0.
#[derive(Clone, Copy)]
pub(super) struct Run<W> {
    pub first: usize,
    pub length: usize,
    pub weight: W,
}

/// The weights of the first `most_totals` sums of `kept` dice out of `dice`. The lowest are never cut short.
pub(super) fn kept_sums<W: Weight>(
    die: &[Run<W>],
    dice: usize,
    end: Keep,
    kept: usize,
    most_totals: usize,
) -> Vec<W> {
    let faces = die.last().map_or(1, |run| run.first + run.length);
    let totals = kept * (faces - 1) + 1;
    if end == Keep::Highest {
        return highest_sums(die, dice, kept, totals.min(most_totals));
    }
    let mirrored: Vec<_> =
        die.iter().rev().map(|run| Run { first: faces - run.first - run.length, ..*run }).collect();
    let mut sums = highest_sums(&mirrored, dice, kept, totals);
    sums.reverse();
    sums
}

fn highest_sums<W: Weight>(die: &[Run<W>], dice: usize, kept: usize, totals: usize) -> Vec<W> {
    let mut sums = vec![W::ZERO; totals];
    for (index, run) in die.iter().enumerate() {
        let lower_runs = weight_of(&die[..index]);
        for face in (run.first..run.first + run.length).take_while(|face| face * kept < totals) {
            let below = lower_runs + W::of(face - run.first) * run.weight;
            let excess = excess_over(face, &die[index..]);
            let (above, not_above) = (weight_of(&excess), below + run.weight);
            let by_count_above = binomial(dice, above.divisor(), not_above.divisor(), kept - 1);
            let (on_face, under_face) = (run.weight / not_above.divisor(), below / not_above.divisor());
            let enough_on_face = at_least_hits(on_face.floored(), under_face, kept, dice - kept);

            // Horner's rule, from the most dice above the face down to none.
            let sums = &mut sums[face * kept..];
            let mut over = vec![W::ZERO];
            for count_above in (0..kept).rev() {
                if count_above + 1 < kept {
                    over = with_runs(&over, &excess, above.divisor(), sums.len());
                }
                over[0] = (by_count_above[count_above] * enough_on_face[kept - count_above]).floored();
            }
            add_scaled(sums, &over, W::ONE);
        }
    }
    sums
}

fn weight_of<W: Weight>(runs: &[Run<W>]) -> W {
    runs.iter().fold(W::ZERO, |sum, run| sum + W::of(run.length) * run.weight)
}

/// The faces above `face`, each as what it has over it.
fn excess_over<W: Weight>(face: usize, runs: &[Run<W>]) -> Vec<Run<W>> {
    let above = runs.iter().map(|run| {
        let first = run.first.max(face + 1);
        Run { first: first - face, length: run.first + run.length - first, weight: run.weight }
    });
    above.filter(|run| run.length > 0).collect()
}

/// For each count up to `most`, the weight of that many hits or more among that many dice and `spare` others.
fn at_least_hits<W: Weight>(hit: W, miss: W, most: usize, spare: usize) -> Vec<W> {
    let mut row = vec![W::ZERO; most + 1];
    row[0] = W::ONE;
    for others in 0..=spare {
        if others > 0 {
            row[0] = row[0] * (hit + miss);
        }
        for hits in 1..=most {
            row[hits] = (row[hits - 1] * hit + row[hits] * miss).floored();
        }
    }
    row
}

/// The first `most_totals` weights after one more die, whose own weights are divided by `divisor`.
fn with_runs<W: Weight>(weights: &[W], die: &[Run<W>], divisor: W, most_totals: usize) -> Vec<W> {
    let highest_face = die.last().map_or(0, |run| run.first + run.length - 1);
    let totals = (weights.len() + highest_face).min(most_totals);
    let mut sums = vec![W::ZERO; totals];
    for like_runs in die.chunk_by(|one, next| one.length == next.length) {
        let windows = with_die(weights, like_runs[0].length, W::ONE);
        for run in like_runs.iter().take_while(|run| run.first < totals) {
            add_scaled(&mut sums[run.first..], &windows, (run.weight / divisor).floored());
        }
    }
    sums
}
