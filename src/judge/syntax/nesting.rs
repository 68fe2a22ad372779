//! Estimates how deeply the parser would recurse, so that code can be refused before it overflows
//! the stack.

/// The deepest nesting that is allowed. rustc itself overflows its stack not far beyond this.
const DEEPEST_NESTING: usize = 1000;
/// The most tokens in one chain. Each operator of a chain such as `a + b + c` is one more level of
/// the syntax tree.
const LONGEST_CHAIN: usize = 50_000;

/// The nesting at one token of a text whose brackets match.
#[derive(Default)]
pub struct NestingDepth {
    /// The brackets that are open.
    brackets: usize,
    /// The open lists of generic arguments, as in `Vec<Vec<`.
    generics: usize,
    /// The prefix operators in a row, as in `- - !x`.
    operators: usize,
    /// The `<` and `|` that may open a list of generic arguments or a closure.
    doubtful: usize,
    /// The tokens since the last `;`, `,` or function.
    chain: usize,
}

impl NestingDepth {
    /// Moves on to `token`, which stands between `previous` and `next`.
    pub fn advance(&mut self, previous: &str, token: &str, next: &str) {
        if matches!(token, "-" | "!" | "*" | "&" | "|" | "mut") {
            self.operators += 1;
        } else {
            self.operators = 0;
        }
        self.chain += 1;
        match token {
            "(" | "[" | "{" => self.brackets += 1,
            ")" | "]" | "}" => self.brackets -= 1,
            "<" if previous.starts_with(char::is_uppercase) => {
                self.generics += usize::from(next != "<");
            }
            "<" => self.doubtful += 1,
            // A closure opens, and the commas between its parameters end no chain.
            "|" if matches!(previous, "|" | "move") => self.doubtful += 1,
            ">" => {
                self.generics = self.generics.saturating_sub(1);
                self.doubtful = self.doubtful.saturating_sub(1);
            }
            ";" => {
                self.generics = 0;
                self.doubtful = 0;
                self.chain = 0;
            }
            "," => self.chain = 0,
            "fn" if next != "(" => self.chain = 0,
            _ => {}
        }
    }

    pub fn is_too_deep(&self) -> bool {
        // The doubtful tokens are usually comparisons and `||`, which do not nest.
        let depth = self.brackets + self.generics + self.operators + self.doubtful / 5;
        depth > DEEPEST_NESTING || self.chain > LONGEST_CHAIN
    }
}
