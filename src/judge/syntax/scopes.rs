//! Which group, module or macro scope a token is in.

use super::tokens::Tokens;
use std::ops::Range;

impl Tokens {
    /// The opening bracket of the group that holds the token at `index`.
    pub fn enclosing(&self, index: usize) -> Option<usize> {
        let end = self.siblings(index).last().map_or(index, |last| self[last].partner + 1);
        self.get(end).map(|closing| closing.partner)
    }

    /// The index of the word `mod`, if the bracket at `opening` starts a module's body.
    pub fn module_keyword(&self, opening: usize) -> Option<usize> {
        match [3, 2, 1, 0].map(|distance| self.before(opening, distance)) {
            [_, "mod", _, "{"] => Some(opening - 2),
            ["mod", "$", _, "{"] => Some(opening - 3),
            _ => None,
        }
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

    /// The index of each `#` that starts an attribute of the item whose keyword is at `index`.
    pub fn attributes(&self, mut index: usize) -> Vec<usize> {
        if self.before(index, 1) == ")" && self.before(self[index - 1].partner, 1) == "pub" {
            index = self[index - 1].partner;
        }
        index -= usize::from(self.before(index, 1) == "pub");
        let mut starts = Vec::new();
        while self.before(index, 1) == "]" && self.before(self[index - 1].partner, 1) == "#" {
            index = self[index - 1].partner - 1;
            starts.push(index);
        }
        starts
    }

    /// Where the item whose keyword is at `index` has an attribute called `name`.
    pub fn attribute(&self, index: usize, name: &str) -> Option<usize> {
        self.attributes(index).into_iter().find(|start| self.at(start + 2) == name)
    }

    pub fn has_attribute(&self, index: usize, name: &str) -> bool {
        self.attribute(index, name).is_some()
    }

    /// The index of the `]` that ends the attribute, inner or outer, whose `#` is at `start`.
    pub fn attribute_end(&self, start: usize) -> usize {
        self[start + if self.at(start + 1) == "!" { 2 } else { 1 }].partner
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
