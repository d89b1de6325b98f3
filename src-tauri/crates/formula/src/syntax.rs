//! The tree that a formula's text stands for.

use std::ops::Range;

use arcstr::ArcStr;

use crate::{ErrorValue, Reference, Scope, TableReference};

#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub kind: ExpressionKind,
    /// In bytes of the text that was parsed.
    pub range: Range<usize>,
}

/// Names are held without their file prefixes.
#[derive(Clone, Debug, PartialEq)]
pub enum ExpressionKind {
    Number(f64),
    Text(ArcStr),
    Bool(bool),
    Error(ErrorValue),
    /// An argument that was left out.
    Missing,
    /// Constants, row by row.
    Array(Vec<Vec<Expression>>),
    Reference(Reference),
    Table(TableReference),
    Name(Scope, ArcStr),
    /// A parameter of LAMBDA in brackets.
    OptionalParameter(ArcStr),
    Call(Scope, ArcStr, Vec<Expression>),
    /// `LAMBDA(x,x+1)(2)`
    Invoke(Box<Expression>, Vec<Expression>),
    Unary(Unary, Box<Expression>),
    /// Operators of one precedence, applied from the left. A list, so that a long sum is not a deep tree.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
}

impl Expression {
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExpressionKind::Call(_, _, arguments) => arguments.iter().collect(),
            ExpressionKind::Invoke(callee, arguments) => [&**callee].into_iter().chain(arguments).collect(),
            ExpressionKind::Unary(_, operand) => vec![operand],
            ExpressionKind::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|link| &link.1)).collect()
            }
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Plus,
    Minus,
    Percent,
    Parentheses,
    /// `@`
    Single,
    /// `#`
    Spill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Join,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Union,
    Intersect,
    Range,
}

impl Operator {
    pub fn as_str(self) -> &'static str {
        ["=", "<>", "<", "<=", ">", ">=", "&", "+", "-", "*", "/", "^", ",", " ", ":"][self as usize]
    }

    /// Whether it makes one reference of two.
    pub fn joins_references(self) -> bool {
        matches!(self, Self::Union | Self::Intersect | Self::Range)
    }

    /// The operator that `text` starts with. A comma or a space is one only where the parser says so.
    pub(crate) fn read(text: &str) -> Option<Self> {
        Some(match text.as_bytes() {
            [b'<', b'>', ..] => Self::NotEqual,
            [b'<', b'=', ..] => Self::LessOrEqual,
            [b'>', b'=', ..] => Self::GreaterOrEqual,
            [b'<', ..] => Self::Less,
            [b'>', ..] => Self::Greater,
            [b'=', ..] => Self::Equal,
            [b'&', ..] => Self::Join,
            [b'+', ..] => Self::Add,
            [b'-', ..] => Self::Subtract,
            [b'*', ..] => Self::Multiply,
            [b'/', ..] => Self::Divide,
            [b'^', ..] => Self::Power,
            [b':', ..] => Self::Range,
            _ => return None,
        })
    }
}
