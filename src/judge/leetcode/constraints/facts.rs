//! What a line of constraints can say.

/// A part of an argument, such as `grid[i][j]`. A list or a tree counts as an array of its values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The index of the argument.
    pub argument: usize,
    /// One step for each `[...]`. Empty for the whole argument.
    pub path: Vec<PathStep>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PathStep {
    /// Every item, as in `nums[i]`.
    Each,
    /// One column, such as the weight of an edge.
    At(usize),
}

/// A number that a constraint can bound.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    /// A name that only the statement has, such as `n` for a length.
    Free(String),
    Length(Place),
    Value(Place),
}

/// An expression, kept as tokens. The description's parser reads them later.
#[derive(Clone, PartialEq)]
pub struct Term(pub Vec<TermPart>);

#[derive(Clone, PartialEq)]
pub enum TermPart {
    Text(String),
    Quantity(Quantity),
}

/// One thing that a line says. A line may have several facts.
#[derive(Clone)]
pub enum Fact {
    Comparison(TermComparison),
    /// A bound on the sum of `quantity`, over the items of the array that it lies in.
    Total {
        quantity: Quantity,
        limit: Term,
    },
    /// The letters that a string or a character may have.
    Letters(Place, Vec<char>),
    /// The only values that a place may have, each in the syntax of a description.
    Options(Place, Vec<String>),
    /// One of the description's words for an array, such as `sorted`.
    Order(Place, &'static str),
    /// One of the description's words for a list of edges, such as `connected`, or else `tree`.
    Graph(Place, &'static str),
}

/// Two terms and the relation between them, such as `k <= n`.
#[derive(Clone)]
pub struct TermComparison {
    pub sides: [Term; 2],
    /// One of `<`, `<=`, `==` and `!=`.
    pub relation: &'static str,
    /// Whether this only follows from a chain, as `1 <= n` does from `1 <= k <= n`. Such a bound is
    /// used only if there is no other.
    pub is_implied: bool,
}

impl Place {
    pub fn of(argument: usize) -> Self {
        Self {
            argument,
            path: Vec::new(),
        }
    }

    /// Returns the place one `[...]` deeper, such as `grid[i]` for `grid`.
    pub fn then(&self, step: PathStep) -> Self {
        Self {
            argument: self.argument,
            path: [&self.path[..], &[step]].concat(),
        }
    }

    pub fn parent(&self) -> Option<Self> {
        Some(Self {
            argument: self.argument,
            path: self.path.split_last()?.1.to_vec(),
        })
    }

    /// Whether a fact about this place also holds for `other`, as one about `a[i]` does for `a[0]`.
    pub fn covers(&self, other: &Self) -> bool {
        let mut steps = self.path.iter().zip(&other.path);
        (self.argument, self.path.len()) == (other.argument, other.path.len())
            && steps.all(|(own, other)| *own == PathStep::Each || own == other)
    }

    /// Whether this place is one column of a row, such as `edges[i][2]`.
    pub fn is_column(&self) -> bool {
        matches!(self.path.last(), Some(PathStep::At(_)))
    }
}

impl Quantity {
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Free(_) => None,
            Self::Length(place) | Self::Value(place) => Some(place),
        }
    }

    /// Whether each item of a list has its own value of this quantity. `nums[i]` is per item, and
    /// `nums.length` is not.
    pub fn is_per_item(&self) -> bool {
        self.place().is_some_and(|place| !place.path.is_empty())
    }

    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Length(own), Self::Length(other)) | (Self::Value(own), Self::Value(other)) => {
                own.covers(other)
            }
            _ => self == other,
        }
    }
}

impl Term {
    pub fn of(quantity: Quantity) -> Self {
        Self(vec![TermPart::Quantity(quantity)])
    }

    pub fn text(text: impl ToString) -> Self {
        Self(vec![TermPart::Text(text.to_string())])
    }

    /// Returns the quantity, if the term is one quantity and nothing else.
    pub fn alone(&self) -> Option<&Quantity> {
        match &self.0[..] {
            [TermPart::Quantity(quantity)] => Some(quantity),
            _ => None,
        }
    }

    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.0.iter().filter_map(|part| match part {
            TermPart::Quantity(quantity) => Some(quantity),
            TermPart::Text(_) => None,
        })
    }

    pub fn mentions(&self, quantity: &Quantity) -> bool {
        self.quantities().any(|mentioned| mentioned == quantity)
    }

    pub fn is_constant(&self) -> bool {
        self.quantities().next().is_none()
    }
}

impl Fact {
    pub fn as_comparison(&self) -> Option<&TermComparison> {
        match self {
            Self::Comparison(comparison) => Some(comparison),
            _ => None,
        }
    }

    pub fn comparison(left: Term, relation: &'static str, right: Term) -> Self {
        Self::Comparison(TermComparison {
            sides: [left, right],
            relation,
            is_implied: false,
        })
    }
}

impl TermComparison {
    pub fn mentions(&self, quantity: &Quantity) -> bool {
        self.sides.iter().any(|side| side.mentions(quantity))
    }

    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.sides.iter().flat_map(Term::quantities)
    }
}
