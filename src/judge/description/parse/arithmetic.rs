//! Parses expressions and ranges.

use super::lexer::{LexemeKind, MOST_DECIMALS};
use super::{DescriptionParser, Parsed, Referent};
use crate::description::expression::{Expression, Operator};
use crate::description::model::{Mistake, Range};

const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];
const FUNCTIONS: &str =
    "min, max, abs, len, sum, word, float, permutation, tree, parents, graph and binary_tree";
/// The number of decimals of a float, unless its bounds have more.
pub const USUAL_DECIMALS: u32 = 6;

/// An expression that counts units of its last decimal: 1.50 is 150 units with two decimals.
#[derive(Clone)]
pub struct Scaled {
    units: Expression,
    pub decimals: u32,
}

/// A range as it was written.
pub struct ParsedRange {
    least: Scaled,
    /// `None` for a single value.
    most: Option<Scaled>,
    excludes_most: bool,
    text: String,
}

impl Scaled {
    fn whole(units: Expression) -> Self {
        Self { units, decimals: 0 }
    }

    /// Converts to units with this many `decimals`, which must be at least `self.decimals`.
    fn in_units_of(self, decimals: u32) -> Expression {
        match 10_i128.pow(decimals - self.decimals) {
            1 => self.units,
            factor => {
                Expression::binary(Operator::Multiply, self.units, Expression::Number(factor))
            }
        }
    }

    /// Converts both expressions to the same units.
    pub fn aligned(self, other: Self) -> [Expression; 2] {
        let decimals = self.decimals.max(other.decimals);
        [self, other].map(|scaled| scaled.in_units_of(decimals))
    }
}

impl ParsedRange {
    pub fn decimals(&self) -> u32 {
        self.least
            .decimals
            .max(self.most.as_ref().map_or(0, |most| most.decimals))
    }

    pub fn is_exact(&self) -> bool {
        self.most.is_none()
    }

    pub fn in_units_of(self, decimals: u32) -> Range {
        let least = self.least.in_units_of(decimals);
        let Some(most) = self.most else {
            return Range::exactly(least, self.text);
        };
        let most = most.in_units_of(decimals);
        let most = if self.excludes_most {
            most.plus(-1)
        } else {
            most
        };
        Range {
            least,
            most,
            is_exact: false,
            text: self.text,
        }
    }
}

impl DescriptionParser<'_> {
    /// Reads `a..=b`, `a..b` or a single value.
    pub(super) fn bounds(&mut self) -> Parsed<ParsedRange> {
        let start = self.next;
        let least = self.expression()?;
        let excludes_most = self.accept("..");
        let most = if excludes_most || self.accept("..=") {
            Some(self.expression()?)
        } else {
            None
        };
        Ok(ParsedRange {
            least,
            most,
            excludes_most,
            text: self.text_since(start),
        })
    }

    pub(super) fn length(&mut self) -> Parsed<Range> {
        let start = self.next;
        let bounds = self.bounds()?;
        self.require(bounds.decimals() == 0, start, "a length must be an integer")?;
        Ok(bounds.in_units_of(0))
    }

    pub(super) fn whole_number(&mut self) -> Parsed<Expression> {
        let start = self.next;
        let value = self.expression()?;
        self.require(value.decimals == 0, start, "this must be an integer")?;
        Ok(value.units)
    }

    pub(super) fn expression(&mut self) -> Parsed<Scaled> {
        self.chain(&SUMS, |parser| parser.chain(&PRODUCTS, Self::power))
    }

    /// Reads operands with any of the `operators` between them, and joins them from the left.
    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed<Scaled>,
    ) -> Parsed<Scaled> {
        let start = self.next;
        let mut result = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.accept(symbol)) {
            let right = operand(self)?;
            result = self.combine(start, operator, result, right)?;
        }
        Ok(result)
    }

    /// Reads `-x`, `x ^ y` or a lone atom.
    fn power(&mut self) -> Parsed<Scaled> {
        self.nested(|parser| {
            let start = parser.next;
            if parser.accept("-") {
                let zero = Scaled::whole(Expression::Number(0));
                let negated = parser.power()?;
                return parser.combine(start, Operator::Subtract, zero, negated);
            }
            let base = parser.atom()?;
            if !parser.accept("^") {
                return Ok(base);
            }
            let exponent = parser.power()?;
            parser.combine(start, Operator::Power, base, exponent)
        })
    }

    /// Reads a number, a name, a call, or an expression in brackets.
    fn atom(&mut self) -> Parsed<Scaled> {
        let start = self.next;
        let value = match self.peek(0).clone() {
            LexemeKind::Number { units, decimals } => {
                self.next += 1;
                let units = Expression::Number(units);
                return Ok(Scaled { units, decimals });
            }
            _ if self.accept("(") => self.expression()?,
            _ if self.accept_call("min") => self.fold_arguments(start, Operator::Min)?,
            _ if self.accept_call("max") => self.fold_arguments(start, Operator::Max)?,
            _ if self.accept_call("abs") => {
                let value = self.expression()?;
                let zero = Scaled::whole(Expression::Number(0));
                self.combine(start, Operator::Distance, value, zero)?
            }
            _ if self.accept_call("len") => self.name(true)?,
            _ if self.accept_call("sum") => self.sum_of_array(start)?,
            LexemeKind::Name(name) if *self.peek(1) == LexemeKind::Symbol("(") => {
                return Err(self.unknown_call(name));
            }
            LexemeKind::Name(_) => return self.name(false),
            _ => return Err(self.unexpected("a number or a name")),
        };
        self.expect(")")?;
        Ok(value)
    }

    /// Explains why the `name(` that comes next cannot be in an expression.
    fn unknown_call(&self, name: &str) -> Mistake {
        if self.knows(name) {
            self.mistake(self.next + 1, "a product needs `*`, as in `n * (n - 1)`")
        } else {
            let message = format!("`{name}` is unknown here; the functions are {FUNCTIONS}");
            self.mistake(self.next, message)
        }
    }

    /// Reads the name within `sum(a)`, which must be that of an array of numbers.
    fn sum_of_array(&mut self, start: usize) -> Parsed<Scaled> {
        if let LexemeKind::Name(name) = *self.peek(0)
            && let Some(variable) = self.variable(name)
            && let Referent::Numbers { sum, decimals } = variable.meaning
        {
            self.next += 1;
            return Ok(Scaled {
                units: Expression::Name(sum),
                decimals,
            });
        }
        let message = "here `sum` needs the name of an earlier array of numbers, as in `k: 1..=sum(a)`. \
            To limit a sum, write it after its array, as in `[…; t] where sum(n) <= 2e5`";
        Err(self.mistake(start, message))
    }

    /// Reads the arguments of `min` or `max`, and joins them with `operator`.
    fn fold_arguments(&mut self, start: usize, operator: Operator) -> Parsed<Scaled> {
        let mut result = self.expression()?;
        while self.accept(",") {
            let next = self.expression()?;
            result = self.combine(start, operator, result, next)?;
        }
        Ok(result)
    }

    /// Reads a name. `is_for_length` says that it stands within `len(...)`.
    fn name(&mut self, is_for_length: bool) -> Parsed<Scaled> {
        let LexemeKind::Name(name) = *self.peek(0) else {
            return Err(self.unexpected("a name"));
        };
        let Some(variable) = self.variable(name) else {
            let advice = if is_rust_type(name) {
                "write its range, such as `1..=100`"
            } else {
                "a bound may use only an earlier name"
            };
            return Err(self.mistake(self.next, format!("`{name}` is unknown: {advice}")));
        };
        let decimals = match variable.meaning {
            Referent::Length | Referent::Numbers { .. } if is_for_length => Ok(0),
            _ if is_for_length => Err(format!("`{name}` has no length")),
            Referent::Number { decimals } => Ok(decimals),
            Referent::Length | Referent::Numbers { .. } => Err(format!(
                "`{name}` is not a number; for its length, write `len({name})`"
            )),
            Referent::Nothing => Err(format!("`{name}` is not a number")),
        };
        let decimals = decimals.map_err(|message| self.mistake(self.next, message))?;
        self.next += 1;
        Ok(Scaled {
            units: Expression::Name(variable.slot),
            decimals,
        })
    }

    /// Joins two operands, and works out the decimals of the result. A mistake is shown at `start`.
    fn combine(
        &self,
        start: usize,
        operator: Operator,
        left: Scaled,
        right: Scaled,
    ) -> Parsed<Scaled> {
        let finest = left.decimals.max(right.decimals);
        let (decimals, [left, right]) = match operator {
            Operator::Multiply => (left.decimals + right.decimals, [left.units, right.units]),
            Operator::Divide | Operator::Remainder | Operator::Power => {
                self.require(finest == 0, start, "`/`, `%` and `^` work only on integers")?;
                (0, [left.units, right.units])
            }
            _ => (finest, left.aligned(right)),
        };
        self.require(
            decimals <= MOST_DECIMALS,
            start,
            "this has too many decimals",
        )?;
        Ok(Scaled {
            units: Expression::binary(operator, left, right),
            decimals,
        })
    }
}

/// Whether `name` is a number type of Rust, such as `i64` or `usize`.
fn is_rust_type(name: &str) -> bool {
    let bits = name.strip_prefix(['i', 'u', 'f']);
    matches!(bits, Some("8" | "16" | "32" | "64" | "128" | "size"))
}
