//! Which group, module or macro scope a token is in.

use super::tokens::Tokens;
use std::ops::Range;

impl Tokens {
    /// The opening bracket of the group that holds the token at `index`.
    pub fn enclosing(&self, index: usize) -> Option<usize> {
        let end = self
            .siblings(index)
            .last()
            .map_or(index, |last| self[last].partner + 1);
        self.get(end).map(|closing| closing.partner)
    }

    /// The index of the word `mod`, if the bracket at `opening` starts a module's body.
    pub fn module_keyword(&self, opening: usize) -> Option<usize> {
        match self.preceding(opening + 1) {
            [_, "mod", _, "{"] => Some(opening - 2),
            ["mod", "$", _, "{"] => Some(opening - 3),
            _ => None,
        }
    }

    /// Whether the token at `index` is the `}` that ends a module's body.
    pub fn closes_module(&self, index: usize) -> bool {
        let opening = self[index].partner;
        opening < index && self.module_keyword(opening).is_some()
    }

    /// The tokens that can call a macro by its bare name, if it is defined at `index`. They reach
    /// to the end of its group, and on past the end of each module that has `#[macro_use]`.
    pub fn macro_scope(&self, index: usize) -> Range<usize> {
        let mut inner = index;
        while let Some(opening) = self.enclosing(inner) {
            let lets_out = self.module_keyword(opening).is_some_and(|keyword| {
                self.has_attribute(keyword, "macro_use")
                    || self.ahead(opening + 1) == ["#", "!", "[", "macro_use"]
            });
            if !lets_out {
                return index..self[opening].partner;
            }
            inner = opening;
        }
        index..self.len()
    }

    /// The first and the last token of the item that has its name, or its keyword, at `index`.
    pub fn item_around(&self, index: usize) -> (usize, usize) {
        let mut first = index;
        while first > 0 && !matches!(self.at(first - 1), "{" | "}" | ";") {
            let previous = self[first - 1].partner;
            // An inner attribute belongs to the module around the item.
            if self.preceding(previous) == ["#", "!"] {
                break;
            }
            first = previous;
        }
        // Such an item ends at its `;`, even if it has braces before that.
        let has_value = (first..=index).any(|position| match self.at(position) {
            "const" | "static" | "type" => position + 1 == index || self.at(position + 1) == "mut",
            word => word == "use" && position == index,
        });
        let end = self
            .siblings(index)
            .find(|&position| self.at(position) == ";" || (!has_value && self.is_block(position)));
        (first, self[end.unwrap_or(index)].partner)
    }

    /// The `{` of the function whose `fn` is at `index`. Returns `None` if no function starts
    /// there, or if its body is not written out.
    pub fn function_body(&self, index: usize) -> Option<usize> {
        let is_next_item = |position: usize| {
            matches!(
                self.at(position),
                ";" | "#" | "enum" | "fn" | "mod" | "struct" | "trait"
            ) || (self.at(position) == "impl" && self.before(position, 1) != "->")
        };
        // `fn(` starts a type.
        if self.at(index) != "fn" || self.at(index + 1) == "(" {
            return None;
        }
        self.siblings(index + 1)
            .take_while(|&position| !is_next_item(position))
            .find(|&position| self.is_block(position))
    }

    /// Whether a block opens at `index`. Braces before a `>` or a `,` hold a constant instead, as
    /// in `impl Matrix<{ N + 1 }>`.
    fn is_block(&self, index: usize) -> bool {
        self.at(index) == "{" && !matches!(self.at(self[index].partner + 1), ">" | ",")
    }

    /// The offset where a statement can go first in the block that opens at `opening`.
    pub fn start_of_block(&self, opening: usize) -> usize {
        let last = match self.inner_attributes(opening + 1).last() {
            Some(attribute) => self.attribute_end(attribute),
            None => opening,
        };
        self[last].span.end
    }

    /// The opening brackets around the token at `index`, from the innermost.
    pub fn groups_around(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.enclosing(index), |&opening| self.enclosing(opening))
    }

    /// Whether the token at `index` is in the pattern of a macro's rule.
    pub fn is_in_pattern(&self, index: usize) -> bool {
        self.groups_around(index)
            .any(|opening| self.at(self[opening].partner + 1) == "=>")
    }

    /// Whether the import that has the token at `index` takes from std.
    pub fn is_in_std_import(&self, index: usize) -> bool {
        let keyword = (0..=index)
            .rfind(|&position| self.at(position) == "use")
            .unwrap_or(index);
        matches!(
            self.ahead(keyword + 1),
            ["std" | "core", _] | ["::", "std" | "core"]
        )
    }

    /// The index of each `#` that starts an attribute of the item whose keyword is at `index`.
    pub fn attributes(&self, mut index: usize) -> Vec<usize> {
        if self.before(index, 1) == ")" && self.before(self[index - 1].partner, 1) == "pub" {
            index = self[index - 1].partner;
        }
        if self.before(index, 1) == "pub" {
            index -= 1;
        }
        let mut starts = Vec::new();
        while self.before(index, 1) == "]" && self.before(self[index - 1].partner, 1) == "#" {
            index = self[index - 1].partner - 1;
            starts.push(index);
        }
        starts
    }

    /// The index of the `#` of the attribute `name`, on the item whose keyword is at `index`.
    pub fn attribute(&self, index: usize, name: &str) -> Option<usize> {
        self.attributes(index)
            .into_iter()
            .find(|start| self.at(start + 2) == name)
    }

    pub fn has_attribute(&self, index: usize, name: &str) -> bool {
        self.attribute(index, name).is_some()
    }

    /// The index of the `]` that ends the attribute, inner or outer, whose `#` is at `start`.
    pub fn attribute_end(&self, start: usize) -> usize {
        let is_inner = self.at(start + 1) == "!";
        let opening = if is_inner { start + 2 } else { start + 1 };
        self[opening].partner
    }

    pub fn attribute_span(&self, start: usize) -> super::text::Span {
        self.span(start, self.attribute_end(start))
    }

    /// The index of the `#` of each inner attribute in the run that starts at `index`.
    pub fn inner_attributes(&self, index: usize) -> impl Iterator<Item = usize> {
        let starts_one = |index: usize| (self.ahead(index) == ["#", "!", "["]).then_some(index);
        std::iter::successors(starts_one(index), move |&start| {
            starts_one(self.attribute_end(start) + 1)
        })
    }
}
