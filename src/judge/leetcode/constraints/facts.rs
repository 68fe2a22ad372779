//! What a line of constraints can say.

/// A part of an argument, such as `grid[i][j]`. A list or a tree counts as an array of its values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub argument: usize,
    pub path: Vec<PathStep>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PathStep {
    Each,
    /// One column, such as the weight of an edge.
    At(usize),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    /// A name that only the statement has, such as `n` for a length.
    Free(String),
    Length(Place),
    Value(Place),
}

/// An expression. The description's parser will read it, so its tokens only have to be passed on.
#[derive(Clone, PartialEq)]
pub struct Term(pub Vec<TermPart>);

#[derive(Clone, PartialEq)]
pub enum TermPart {
    Text(String),
    Quantity(Quantity),
}

#[derive(Clone)]
pub enum Fact {
    Comparison(Relation),
    /// A bound on the sum of `quantity`, over the items of the array that it lies in.
    Total {
        quantity: Quantity,
        limit: Term,
    },
    Letters(Place, Vec<char>),
    /// Each is written as a description has it.
    Options(Place, Vec<String>),
    /// One of the description's words for an array, such as `sorted`.
    Order(Place, &'static str),
    /// The same for a list of edges, or else `tree`.
    Graph(Place, &'static str),
}

#[derive(Clone)]
pub struct Relation {
    pub sides: [Term; 2],
    /// One of `<`, `<=`, `==` and `!=`.
    pub relation: &'static str,
    /// It follows from a chain, as `1 <= n` does from `1 <= k <= n`, and serves only as a last resort.
    pub is_implied: bool,
}

impl Place {
    pub fn of(argument: usize) -> Self {
        Self {
            argument,
            path: Vec::new(),
        }
    }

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

    /// Whether what is said of it holds for `other`.
    pub fn covers(&self, other: &Self) -> bool {
        let mut steps = self.path.iter().zip(&other.path);
        (self.argument, self.path.len()) == (other.argument, other.path.len())
            && steps.all(|(own, other)| *own == PathStep::Each || own == other)
    }
}

impl Quantity {
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Free(_) => None,
            Self::Length(place) | Self::Value(place) => Some(place),
        }
    }

    /// Whether an input has many of it.
    pub fn is_of_item(&self) -> bool {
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

    /// The quantity that is all of it.
    pub fn alone(&self) -> Option<&Quantity> {
        match &self.0[..] {
            [TermPart::Quantity(quantity)] => Some(quantity),
            _ => None,
        }
    }

    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.0.iter().filter_map(|piece| match piece {
            TermPart::Quantity(quantity) => Some(quantity),
            TermPart::Text(_) => None,
        })
    }

    pub fn is_constant(&self) -> bool {
        self.quantities().next().is_none()
    }
}

impl Fact {
    pub fn comparison(left: Term, relation: &'static str, right: Term) -> Self {
        Self::Comparison(Relation {
            sides: [left, right],
            relation,
            is_implied: false,
        })
    }
}

impl Relation {
    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.sides.iter().flat_map(Term::quantities)
    }
}
