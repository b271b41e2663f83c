//! Figures in rows and columns. Each distinct figure is held once, as a large bestiary repeats most of them.

use crate::value::Figure;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub struct Listing {
    pub headings: Vec<String>,
    /// How many of the columns must be shown, however narrow the page.
    pub essential: usize,
    figures: IndexSet<Option<Figure>, FxBuildHasher>,
    /// Each cell's index among the figures, row after row as they were added.
    cells: Vec<u32>,
    /// The rows to show, each by when it was added.
    pub(super) order: Vec<u32>,
}

impl Listing {
    /// One whose columns are all essential.
    pub fn new(headings: Vec<String>, rows: impl IntoIterator<Item = Vec<Option<Figure>>>) -> Self {
        let (figures, cells, order) = Default::default();
        let mut listing = Self { essential: headings.len(), headings, figures, cells, order };
        rows.into_iter().for_each(|row| listing.push(row));
        listing
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Option<&Figure>>> {
        self.order.iter().map(move |&row| (0..self.headings.len()).map(move |column| self.cell(row, column)))
    }

    /// The figures that a column holds, each once.
    pub fn distinct(&self, column: usize) -> impl Iterator<Item = Option<&Figure>> {
        let mut seen = vec![false; self.figures.len()];
        let cells = self.cells.iter().skip(column).step_by(self.headings.len()).map(|&cell| cell as usize);
        cells
            .filter(move |&cell| !std::mem::replace(&mut seen[cell], true))
            .map(|cell| self.figures[cell].as_ref())
    }

    pub(super) fn push(&mut self, row: Vec<Option<Figure>>) {
        self.order.push(self.order.len() as u32);
        self.cells.extend(row.into_iter().map(|figure| self.figures.insert_full(figure).0 as u32));
    }

    pub(super) fn cell(&self, row: u32, column: usize) -> Option<&Figure> {
        self.figures[self.cells[row as usize * self.headings.len() + column] as usize].as_ref()
    }
}
