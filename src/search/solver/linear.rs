//! Whole-number variables, their ranges, and sums of them.

use num_integer::Integer;
use smallvec::SmallVec;

index_vec::define_index_type! {
    pub struct Var = u32;
}

/// A bound past this counts as none, so that no product of a bound and a coefficient overflows.
const LARGEST: i128 = 1 << 40;

/// The whole numbers from `lo` to `hi`. The type's own extremes stand for no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub lo: i64,
    pub hi: i64,
}

impl Range {
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);
    pub const BINARY: Self = Self::new(0, 1);

    pub const fn new(lo: i64, hi: i64) -> Self {
        Self { lo, hi }
    }

    pub const fn only(value: i64) -> Self {
        Self::new(value, value)
    }

    pub const fn at_least(lo: i64) -> Self {
        Self::new(lo, i64::MAX)
    }

    pub const fn at_most(hi: i64) -> Self {
        Self::new(i64::MIN, hi)
    }

    /// A range that holds all from `lo` to `hi`, and more if they are huge.
    pub fn holding(lo: Option<i128>, hi: Option<i128>) -> Self {
        Self {
            lo: lo.filter(|&lo| lo >= -LARGEST).map_or(i64::MIN, |lo| lo.min(LARGEST) as i64),
            hi: hi.filter(|&hi| hi <= LARGEST).map_or(i64::MAX, |hi| hi.max(-LARGEST) as i64),
        }
    }

    pub fn least(self) -> Option<i128> {
        (self.lo != i64::MIN).then_some(self.lo.into())
    }

    pub fn most(self) -> Option<i128> {
        (self.hi != i64::MAX).then_some(self.hi.into())
    }

    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    pub fn is_fixed(self) -> bool {
        self.lo == self.hi
    }

    pub fn is_bounded(self) -> bool {
        self.lo != i64::MIN && self.hi != i64::MAX
    }

    /// How far its ends are apart. That of a range with no bound is huge.
    pub fn width(self) -> i64 {
        if self.is_bounded() { self.hi - self.lo } else { i64::MAX }
    }

    pub fn nearest(self, value: i64) -> i64 {
        value.max(self.lo).min(self.hi)
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    /// The least and the most of so many times a number in it.
    pub fn scaled(self, factor: i64) -> (Option<i128>, Option<i128>) {
        let [lo, hi] = [self.least(), self.most()].map(|end| end.map(|end| end * i128::from(factor)));
        if factor < 0 { (hi, lo) } else { (lo, hi) }
    }

    pub fn times(self, other: Self) -> Self {
        let corners = [self.lo, self.hi].map(|a| [other.lo, other.hi].map(|b| i128::from(a) * i128::from(b)));
        let corners = corners.as_flattened().iter().copied();
        Self::holding(corners.clone().min(), corners.max())
    }

    /// The numbers that, taken `factor` times, lie from `lo` to `hi`.
    pub fn quotients(lo: Option<i128>, hi: Option<i128>, factor: i64) -> Self {
        let ((lo, hi), factor) = (if factor < 0 { (hi, lo) } else { (lo, hi) }, i128::from(factor));
        Self::holding(
            lo.map(|lo| Integer::div_ceil(&lo, &factor)),
            hi.map(|hi| Integer::div_floor(&hi, &factor)),
        )
    }
}

/// A constant, plus so many times each of some variables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    /// In the order of the variables, and none with the coefficient 0.
    pub terms: SmallVec<[(Var, i64); 2]>,
    pub constant: i64,
}

impl Linear {
    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn as_var(&self) -> Option<Var> {
        if let ([(var, 1)], 0) = (&self.terms[..], self.constant) { Some(*var) } else { None }
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> {
        self.terms.iter().map(|&(var, _)| var)
    }

    /// The size of its largest number.
    pub fn magnitude(&self) -> u64 {
        self.terms.iter().map(|(_, it)| it.unsigned_abs()).fold(self.constant.unsigned_abs(), u64::max)
    }

    /// What divides every coefficient.
    pub fn step(&self) -> i64 {
        self.terms.iter().fold(0, |step, (_, coefficient)| if step == 1 { 1 } else { step.gcd(coefficient) })
    }

    pub fn times(&self, factor: i64) -> Self {
        let terms = self.terms.iter().map(|&(var, coefficient)| (var, coefficient.saturating_mul(factor)));
        Self {
            terms: terms.filter(|term| term.1 != 0).collect(),
            constant: self.constant.saturating_mul(factor),
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        [self.clone(), other.clone()].into_iter().sum()
    }

    pub fn minus(&self, other: &Self) -> Self {
        [self.clone(), other.times(-1)].into_iter().sum()
    }

    pub fn offset(mut self, by: i64) -> Self {
        self.constant = self.constant.saturating_add(by);
        self
    }

    pub fn range(&self, ranges: &[Range]) -> Range {
        let start = Some(i128::from(self.constant));
        let add = |a: Option<i128>, b: Option<i128>| Some(a? + b?);
        let (lo, hi) = self.terms.iter().fold((start, start), |(lo, hi), &(var, coefficient)| {
            let (least, most) = ranges[var.index()].scaled(coefficient);
            (add(lo, least), add(hi, most))
        });
        Range::holding(lo, hi)
    }
}

impl From<Var> for Linear {
    fn from(var: Var) -> Self {
        Self { terms: smallvec::smallvec![(var, 1)], constant: 0 }
    }
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Self {
        Self { terms: SmallVec::new(), constant }
    }
}

impl std::iter::Sum for Linear {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        let mut total = Self::default();
        for sum in sums {
            total.constant = total.constant.saturating_add(sum.constant);
            total.terms.extend_from_slice(&sum.terms);
        }
        total.terms.sort_by_key(|&(var, _)| var);
        total.terms.dedup_by(|next, kept| {
            if next.0 == kept.0 {
                kept.1 = kept.1.saturating_add(next.1);
            }
            next.0 == kept.0
        });
        total.terms.retain(|term| term.1 != 0);
        total
    }
}
