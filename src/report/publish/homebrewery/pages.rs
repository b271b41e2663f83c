//! Column and page breaks. The renderer hides whatever does not fit on a page.

use super::measure::COLUMN_HEIGHT;

/// Markdown that the renderer keeps together.
pub struct Block {
    pub text: String,
    pub height: f32,
    /// Whether it lies across both columns.
    pub is_wide: bool,
}

/// What is on the current page.
#[derive(Default)]
pub struct Pages {
    /// The height down to the foot of its last wide block.
    filled: f32,
    /// The blocks after that, which wait until it is known where their second column starts.
    waiting: Vec<String>,
    heights: Vec<f32>,
}

impl Pages {
    pub fn add(&mut self, out: &mut String, blocks: &[Block]) {
        for block in blocks {
            let needed = if block.is_wide {
                self.end_columns(out);
                block.height
            } else {
                balance(&[&self.heights[..], &[block.height]].concat()).1
            };
            if self.filled + needed > COLUMN_HEIGHT {
                self.end_columns(out);
                out.push_str("\\page\n\n");
                self.filled = 0.0;
            }
            if block.is_wide {
                out.push_str(&block.text);
                self.filled += block.height;
            } else {
                self.waiting.push(block.text.clone());
                self.heights.push(block.height);
            }
        }
    }

    /// Writes the blocks that wait, in two columns.
    pub fn end_columns(&mut self, out: &mut String) {
        let (in_first_column, height) = balance(&std::mem::take(&mut self.heights));
        if in_first_column < self.waiting.len() {
            self.waiting.insert(in_first_column, "\\column\n\n".to_owned());
        }
        out.extend(self.waiting.drain(..));
        self.filled += height;
    }
}

/// How many pieces go in the first of two columns to make the taller one shortest, and that height.
pub fn balance(heights: &[f32]) -> (usize, f32) {
    let total: f32 = heights.iter().sum();
    let (mut best, mut first_column) = ((heights.len(), total), 0.0);
    for (index, height) in heights.iter().enumerate() {
        first_column += height;
        let taller = f32::max(first_column, total - first_column);
        if taller < best.1 {
            best = (index + 1, taller);
        }
    }
    best
}
