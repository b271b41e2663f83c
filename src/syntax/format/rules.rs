//! The tokens of rules and formulas.

use super::tokens::{Role, Tokens};
use crate::source::{Place, Span};
use crate::syntax::grammar::{Rule, Tree, parse};
use crate::syntax::rules::Declaration;
use crate::syntax::script::Piece;

impl Tokens<'_> {
    pub fn read_rules(&mut self) {
        let source = self.source;
        let (declarations, problems) = Declaration::parse_all(source);
        self.problems.extend(problems.into_iter().map(|(problem, _)| problem));
        for declaration in &declarations {
            self.read_tree(Rule::next_declaration, declaration.place.span);
        }
    }

    /// Reads a stretch that the reader has accepted, and so is not nested too deeply.
    pub fn read_tree(&mut self, rule: Rule, span: Span) {
        match parse(rule, self.source, span) {
            Ok(tree) => self.walk(tree, rule),
            Err(problem) => self.problems.push(problem),
        }
    }

    fn walk(&mut self, tree: Tree, parent: Rule) {
        use Rule as R;
        let (rule, text) = (tree.as_rule(), tree.as_str());
        if let (R::declaration | R::section | R::shown_line | R::title, _) | (R::field, R::columns) =
            (rule, parent)
        {
            self.begin();
        }
        let children = tree.into_inner();
        if rule != R::text && children.peek().is_some() {
            return children.for_each(|child| self.walk(child, rule));
        }
        match (rule, parent) {
            (R::entries, _) => self.read_beginning(text),
            (R::open_brace, _) => self.push(text, Role::OpensBlock),
            (R::close_brace, _) => self.push(text, Role::Closes),
            (R::open_round, R::brackets) | (R::open_square, R::list) => {
                self.push(text, Role::OpensBracket).glue()
            }
            (R::open_round | R::open_square, _) => self.glue().push(text, Role::OpensBracket).glue(),
            (R::close_round | R::close_square, _) => self.glue().push(text, Role::Closes),
            (R::comma | R::colon, _) => self.glue().push(text, Role::Word),
            (R::plus | R::minus, R::signed) => self.push(text, Role::Word).glue(),
            (R::multiplier, _) if self.last_role() == Some(Role::Closes) => {
                self.glue().push(text, Role::Word)
            }
            (R::dot, _) => self.glue().push(text, Role::Word).glue(),
            (R::divide, _) if self.is_between_digits(text) => self.glue().push(text, Role::Word).glue(),
            (R::text, _) => self.push(text, Role::Word),
            // A keyword may be several words, as `at most once` is.
            _ => text.split_ascii_whitespace().fold(self, |tokens, word| tokens.push(word, Role::Word)),
        };
    }

    /// `1/4` is a fraction to its reader, though a division to the grammar.
    fn is_between_digits(&self, sign: &str) -> bool {
        let (text, sign) = (self.source.text(), Span::of(sign, self.source.text()).range());
        let is_digit = |c: char| c.is_ascii_digit();
        text[..sign.start].ends_with(is_digit) && text[sign.end..].starts_with(is_digit)
    }

    /// The block of `every creature`, which holds script entries.
    fn read_beginning(&mut self, block: &str) -> &mut Self {
        let (open, rest) = block.split_at(1);
        let (inside, close) = rest.split_at(rest.len() - 1);
        let piece = Piece::parse(&Place::new(self.source, Span::of(inside, self.source.text())));
        self.push(open, Role::OpensBlock);
        self.read_entries(inside, piece.map(|piece| vec![piece]));
        self.push(close, Role::Closes)
    }
}
