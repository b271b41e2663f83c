//! Undo and redo.

use crate::limits;
use std::collections::VecDeque;

/// The states before the present one, and those that were undone.
#[derive(Default)]
pub struct History<T> {
    past: VecDeque<T>,
    future: Vec<T>,
}

impl<T: Clone> History<T> {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Notes the state that a new edit has left behind.
    pub(super) fn push(&mut self, earlier: T) {
        if self.past.len() == limits::UNDO_STEPS {
            self.past.pop_front();
        }
        self.past.push_back(earlier);
        self.future.clear();
    }

    pub(super) fn undo(&mut self, present: &T) -> Option<T> {
        let earlier = self.past.pop_back()?;
        self.future.push(present.clone());
        Some(earlier)
    }

    pub(super) fn redo(&mut self, present: &T) -> Option<T> {
        let later = self.future.pop()?;
        self.past.push_back(present.clone());
        Some(later)
    }
}
