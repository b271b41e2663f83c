//! Turns pest's trees into formulas.

use super::formula::{Call, Each, Formula, Name, Shape, TextPiece, Wording};
use super::grammar::{Children, Rule, Tree, parse, too_deep, with_room};
use super::habits;
use super::words::unescape;
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::source::{Place, Source, Span};
use crate::value::{Arithmetic, Comparison, Number, Roll, RollError};
use std::sync::Arc;

impl Formula {
    /// Parses text that holds values in braces, and has no quotes around it.
    pub fn parse_template(place: &Place) -> Result<Self, Problem> {
        let mut reader = Reader::new(&place.source);
        reader.limit_length(place.span)?;
        with_room(|| {
            let pieces = reader.text(Children::of(parse(Rule::template, &place.source, place.span)?))?;
            Ok(Self { shape: Shape::Text(pieces), span: place.span })
        })
    }

    /// Parses a formula that stands alone, with or without its `=`, `+=` or `-=`.
    pub fn parse(place: &Place) -> Result<Self, Problem> {
        let mut reader = Reader::new(&place.source);
        reader.limit_length(place.span)?;
        with_room(|| {
            let mut children = Children::of(parse(Rule::lone_formula, &place.source, place.span)?);
            children.skip_if(Rule::equals);
            let Some(sign) = children.take(Rule::change) else { return reader.formula(children.required()) };
            let (inherited, amount) = (
                Formula { shape: Shape::Inherited, span: reader.span(&sign) },
                reader.formula(children.required())?,
            );
            let span = inherited.span.to(amount.span);
            Ok(Formula {
                shape: Shape::Sum(vec![(false, inherited), (!sign.as_str().starts_with('+'), amount)]),
                span,
            })
        })
    }
}

pub fn unreadable_roll(text: &str, why: RollError) -> Problem {
    let code = if why.is_past_limit() { Code::TooLarge } else { Code::BadValue };
    code.says(format!("{} is not a roll", quote(text))).help(why.to_string())
}

pub type Read<T> = Result<T, Problem>;

pub struct Reader<'s> {
    pub source: &'s Arc<Source>,
    /// The blocks that are open around what is being read.
    blocks: usize,
    /// The brackets, `if`s and braces in text that are open within the formula.
    brackets: usize,
    /// The longest run of operations, each on the result of the last, among the operands read so far.
    height: usize,
}

impl<'s> Reader<'s> {
    pub fn new(source: &'s Arc<Source>) -> Self {
        Self { source, blocks: 0, brackets: 0, height: 0 }
    }

    pub fn span(&self, tree: &Tree) -> Span {
        Span::of(tree.as_str(), self.source.text())
    }

    /// The span without the blanks and comments that pest took while it looked for more.
    pub fn tight_span(&self, tree: &Tree) -> Span {
        let mut last = tree.clone();
        while let Some(child) = last.clone().into_inner().next_back() {
            last = child;
        }
        self.span(tree).to(self.span(&last))
    }

    pub fn place(&self, span: Span) -> Place {
        Place::new(self.source, span)
    }

    pub fn name(&self, tree: &Tree) -> Name {
        Name { text: tree.as_str().to_owned(), span: self.span(tree) }
    }

    /// Reads the inside of a block.
    pub fn nested<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        self.deeper(|reader| &mut reader.blocks, span, read)
    }

    fn bracketed<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        self.deeper(|reader| &mut reader.brackets, span, read)
    }

    fn deeper<T>(
        &mut self,
        depth: fn(&mut Self) -> &mut usize,
        span: Span,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        if *depth(self) >= limits::NESTING {
            return Err(too_deep(self.place(span)));
        }
        *depth(self) += 1;
        let result = read(self);
        *depth(self) -= 1;
        result
    }

    /// Counts an operation on the operands that have been read.
    fn add_operation(&mut self, span: Span) -> Read<()> {
        self.height += 1;
        if self.height <= limits::OPERATION_CHAIN {
            return Ok(());
        }
        let message = format!("more than {} operations rest on one another here", limits::OPERATION_CHAIN);
        Err(Code::TooLarge.says(message).at(self.place(span)).help("split it into steps with `let`"))
    }

    pub fn maybe(&mut self, tree: Option<Tree>) -> Read<Option<Formula>> {
        tree.map(|tree| self.formula(tree)).transpose()
    }

    pub fn formula(&mut self, mut tree: Tree) -> Read<Formula> {
        // Most levels of precedence only pass on their one child.
        while tree.as_rule() != Rule::text {
            let mut children = tree.clone().into_inner();
            match (children.next(), children.next()) {
                (Some(only), None) => tree = only,
                _ => break,
            }
        }
        let span = self.tight_span(&tree);
        self.limit_length(span)?;
        let beside = std::mem::take(&mut self.height);
        let shape = match tree.as_rule() {
            Rule::brackets | Rule::choice | Rule::raise => {
                self.bracketed(span, |reader| reader.shape(tree, span))?
            }
            _ => self.shape(tree, span)?,
        };
        self.height = self.height.max(beside);
        Ok(Formula { shape, span })
    }

    pub fn each(&mut self, tree: Option<Tree>) -> Read<Option<Each>> {
        let Some(mut children) = tree.map(Children::of) else { return Ok(None) };
        children.required();
        children.skip_if(Rule::each_);
        Ok(Some(Each {
            item: self.name(&children.required()),
            collection: self.formula(children.second())?,
            last: self.maybe(children.after(Rule::to))?,
            filter: self.maybe(children.after(Rule::where_))?,
            inner: match children.optional() {
                Some(inner) => {
                    self.nested(self.span(&inner), |reader| reader.each(Some(inner)))?.map(Box::new)
                }
                None => None,
            },
        }))
    }

    pub fn wording(&mut self, tree: Tree) -> Read<Wording> {
        let mut children = Children::of(tree);
        let mut highlights = Vec::new();
        while let Some(highlight) = children.after(Rule::at).or_else(|| children.after(Rule::comma)) {
            let mut highlight = Children::of(highlight);
            highlights.push((self.formula(highlight.required())?, self.each(highlight.optional())?));
        }
        Ok(Wording {
            highlights,
            message: self.formula(children.required())?,
            help: self.maybe(children.after(Rule::help))?,
        })
    }

    fn shape(&mut self, tree: Tree, span: Span) -> Read<Shape> {
        let (rule, written) = (tree.as_rule(), tree.as_str());
        let mut children = Children::of(tree);
        let shape = match rule {
            Rule::name => return Ok(Shape::Name(written.to_owned())),
            Rule::number | Rule::dice | Rule::doubtful_number => return self.literal(rule, span),
            Rule::text => Shape::Text(self.text(children)?),
            Rule::brackets => return Ok(self.formula(children.second())?.shape),
            Rule::conditional => {
                Shape::When(self.boxed(children.required())?, self.boxed(children.second())?)
            }
            Rule::choice => Shape::If(Box::new([
                self.formula(children.second())?,
                self.formula(children.second())?,
                self.formula(children.second())?,
            ])),
            Rule::either => {
                Shape::Or(children.all(Rule::both).map(|tree| self.formula(tree)).collect::<Read<_>>()?)
            }
            Rule::both => {
                Shape::And(children.all(Rule::denial).map(|tree| self.formula(tree)).collect::<Read<_>>()?)
            }
            Rule::list => Shape::List(
                children.all(Rule::conditional).map(|tree| self.formula(tree)).collect::<Read<_>>()?,
            ),
            Rule::denial => self.denial(children, span)?,
            Rule::comparison => self.comparison(children, span)?,
            Rule::sum => self.sum(children)?,
            Rule::signed => self.signed(children, span)?,
            Rule::raise => {
                Shape::Raise(self.name(&children.second()), Box::new(self.wording(children.required())?))
            }
            _ => return self.chain(children),
        };
        self.add_operation(span)?;
        Ok(shape)
    }

    fn literal(&self, rule: Rule, span: Span) -> Read<Shape> {
        let written = self.source.slice(span);
        let unreadable =
            |what: &str| Code::BadValue.says(format!("{} {what}", quote(written))).at(self.place(span));
        let value = match rule {
            Rule::dice => written
                .parse::<Roll>()
                .map_err(|why| unreadable_roll(written, why).at(self.place(span)))?
                .into(),
            Rule::number => written
                .parse::<Number>()
                .map_err(|why| unreadable("is not a number").help(why.to_string()))?
                .into(),
            _ => {
                let (whole, fraction) = written.split_once(['-', '−', '–', '‑']).unwrap_or_default();
                let help = format!(
                    "write `{whole} {fraction}` for the mixed number, or `{whole} - {fraction}` to subtract"
                );
                return Err(unreadable("could be a mixed number or a subtraction").help(help));
            }
        };
        Ok(Shape::Literal(value))
    }

    fn text(&mut self, mut children: Children) -> Read<Vec<TextPiece>> {
        let mut pieces = Vec::new();
        while let Some(tree) = children.optional() {
            match tree.as_rule() {
                Rule::insert => {
                    let (span, inside) = (self.span(&tree), Children::of(tree).required());
                    pieces.push(TextPiece::Insert(self.bracketed(span, |reader| reader.formula(inside))?))
                }
                Rule::words | Rule::curly_words | Rule::template_words => {
                    pieces.push(TextPiece::Words(unescape(tree.as_str()).into_owned()))
                }
                _ => {}
            }
        }
        Ok(pieces)
    }

    fn denial(&mut self, mut children: Children, span: Span) -> Read<Shape> {
        let denials = std::iter::from_fn(|| children.take(Rule::not)).count();
        let once = Shape::Not(self.boxed(children.required())?);
        Ok(if denials % 2 == 1 { once } else { Shape::Not(Box::new(Formula { shape: once, span })) })
    }

    fn comparison(&mut self, mut children: Children, span: Span) -> Read<Shape> {
        let left = self.boxed(children.required())?;
        if let Some(sign) = children.take(Rule::comparator) {
            let comparison = match sign.as_str() {
                "==" | "=" => Comparison::Equal,
                "<" => Comparison::Less,
                ">" => Comparison::Greater,
                "<=" | "≤" => Comparison::AtMost,
                ">=" | "≥" => Comparison::AtLeast,
                _ => Comparison::Unequal,
            };
            return Ok(Shape::Compare(comparison, left, self.boxed(children.required())?));
        }
        let (asks_given, denied) = (children.skip_if(Rule::is), children.skip_if(Rule::not));
        let shape =
            if asks_given { Shape::IsGiven(left) } else { Shape::In(left, self.boxed(children.second())?) };
        Ok(if denied { Shape::Not(Box::new(Formula { shape, span })) } else { shape })
    }

    fn sum(&mut self, mut children: Children) -> Read<Shape> {
        let mut terms = vec![(false, self.formula(children.required())?)];
        while let Some(sign) = children.optional() {
            terms.push((sign.as_rule() == Rule::minus, self.formula(children.required())?));
        }
        Ok(Shape::Sum(terms))
    }

    fn signed(&mut self, mut children: Children, span: Span) -> Read<Shape> {
        let mut negative = false;
        while let Some(sign) = children.take(Rule::minus).or_else(|| children.take(Rule::plus)) {
            negative ^= sign.as_rule() == Rule::minus;
        }
        let base = self.formula(children.required())?;
        match self.maybe(children.after(Rule::caret))? {
            None => Ok(Shape::Sum(vec![(negative, base)])),
            // Spreadsheets and mathematics disagree about `-2^2`.
            Some(_) if negative => {
                let problem = Code::Syntax.says("it is unclear whether the minus or the `^` comes first");
                Err(problem.at(self.place(span)).help("add brackets: `(-a)^b` or `-(a^b)`"))
            }
            Some(exponent) => Ok(Shape::Arithmetic(Arithmetic::Raise, Box::new(base), Box::new(exponent))),
        }
    }

    /// Products, look-ups and fallbacks, which each grow from left to right.
    fn chain(&mut self, mut children: Children) -> Read<Shape> {
        let mut formula = self.formula(children.required())?;
        while let Some(link) = children.optional() {
            let start = formula.span;
            let (left, rule, mut end) = (Box::new(formula), link.as_rule(), self.span(&link));
            let shape = match rule {
                Rule::member => Shape::Member(left, self.name(&Children::of(link).second())),
                Rule::index => Shape::Index(
                    left,
                    self.bracketed(end, |reader| reader.boxed(Children::of(link).second()))?,
                ),
                Rule::any_depth => Shape::AtAnyDepth(left),
                Rule::multiplier => {
                    let span = Span { start: end.start + 1, ..end };
                    Shape::Scaled(left, Box::new(Formula { shape: self.literal(Rule::number, span)?, span }))
                }
                Rule::arguments => self.bracketed(end, |reader| reader.call(*left, Children::of(link)))?,
                _ => {
                    let right = self.boxed(children.required())?;
                    end = right.span;
                    match rule {
                        Rule::times => Shape::Arithmetic(Arithmetic::Multiply, left, right),
                        Rule::divide => Shape::Arithmetic(Arithmetic::Divide, left, right),
                        _ => self.fallback(left, right)?,
                    }
                }
            };
            self.add_operation(end)?;
            formula = Formula { shape, span: start.to(end) };
        }
        Ok(formula.shape)
    }

    /// `a + b otherwise 0` has two readings that give different numbers, so it has neither.
    fn fallback(&self, value: Box<Formula>, fallback: Box<Formula>) -> Read<Shape> {
        for side in [&value, &fallback] {
            let (first, last) = match &side.shape {
                Shape::Sum(terms) if terms.len() > 1 => (terms[0].1.span, terms[terms.len() - 1].1.span),
                Shape::Arithmetic(_, left, right) => (left.span, right.span),
                _ => continue,
            };
            if first.to(last) == side.span {
                let problem = Code::Syntax.says("it is unclear how much of this `otherwise` applies to");
                return Err(problem
                    .at(self.place(side.span))
                    .help("add brackets: `a + (b otherwise 0)` or `(a + b) otherwise 0`"));
            }
        }
        Ok(Shape::Otherwise(value, fallback))
    }

    fn call(&mut self, function: Formula, mut children: Children) -> Read<Shape> {
        let mut call = Call { function, arguments: Vec::new(), each: None, separator: None };
        while let Some(tree) = children.optional() {
            match tree.as_rule() {
                Rule::conditional => call.arguments.push(self.formula(tree)?),
                Rule::each => call.each = self.each(Some(tree))?,
                Rule::separator => call.separator = Some(self.formula(Children::of(tree).second())?),
                _ => {}
            }
        }
        self.refuse_thousands(&call.arguments)?;
        Ok(Shape::Call(Box::new(call)))
    }

    /// `min(x, 1,500)` has two readings. `dice(1,100)` has one, as the other leaves a single value.
    fn refuse_thousands(&self, arguments: &[Formula]) -> Read<()> {
        for pair in arguments.windows(2).filter(|pair| pair[0].span.end + 1 == pair[1].span.start) {
            let [first, second] = [pair[0].span, pair[1].span].map(|span| self.source.slice(span));
            if habits::splits_thousands(first, second) && (arguments.len() > 2 || second.starts_with('0')) {
                let comma = Span { start: pair[0].span.end, end: pair[1].span.start };
                return Err(Code::Syntax
                    .says("this comma could stand between thousands, or between two values")
                    .at(self.place(comma))
                    .help("write one number with no comma, or two with a space after it"));
            }
        }
        Ok(())
    }

    fn boxed(&mut self, tree: Tree) -> Read<Box<Formula>> {
        self.formula(tree).map(Box::new)
    }

    fn limit_length(&self, span: Span) -> Read<()> {
        if span.range().len() <= limits::FORMULA_BYTES {
            return Ok(());
        }
        let problem =
            Code::TooLarge.says(format!("this formula is longer than {} bytes", limits::FORMULA_BYTES));
        Err(problem
            .at(self.place(span))
            .help("split it into steps with `let`, or put its numbers in a table"))
    }
}
