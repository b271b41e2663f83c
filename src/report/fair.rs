//! Cuts a long list short without leaving any cause out.

use crate::limits;
use std::collections::BTreeMap;

/// Says of each row whether it is shown. The causes take turns to choose a row, and each has one turn at least.
/// The rows with no cause take turns as one.
pub fn shown<'c, C: Ord + 'c>(causes_of_rows: impl Iterator<Item = &'c [C]>) -> Vec<bool> {
    let (mut queues, mut is_shown) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (row, causes) in causes_of_rows.enumerate() {
        is_shown.push(false);
        for cause in causes.iter().map(Some).chain(causes.is_empty().then_some(None)) {
            queues.entry(cause).or_default().push((causes.len(), row));
        }
    }
    // What a cause does by itself says the most about it.
    queues.values_mut().for_each(|rows| rows.sort_unstable());
    let mut queues: Vec<_> = queues.into_values().map(Vec::into_iter).collect();
    let mut room = limits::LINES_LISTED.max(queues.len());
    while room > 0 && !queues.is_empty() {
        queues.retain_mut(|rows| {
            let next = rows.find(|&(_, row)| !is_shown[row]);
            if let Some((_, row)) = next
                && room > 0
            {
                (is_shown[row], room) = (true, room - 1);
            }
            next.is_some()
        });
    }
    is_shown
}
