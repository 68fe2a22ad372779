//! Settles the `cfg` conditions that Cargo would have settled, as bare rustc knows no features.
//! Conditions that only the judge can decide, such as `windows`, stay as they are.
//!
//! With the feature `fast` on, and the feature `slow` off:
//!
//! ```text
//! #[cfg(feature = "fast")]                 is removed
//! #[cfg(feature = "slow")]                 #[cfg(any())], so `modules` deletes the item
//! #[cfg(all(feature = "fast", windows))]   #[cfg(all(windows))]
//! #[cfg_attr(feature = "fast", inline)]    #[inline]
//! ```

use crate::syntax::text::{Edit, Mark, Span, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;

/// What Cargo tells rustc about one crate.
#[derive(Clone, Default)]
pub struct Configuration {
    pub features: BTreeSet<String>,
    /// The conditions that the crate's build script turns on, as `name` or `name="value"`.
    pub script_cfgs: BTreeSet<String>,
    /// Whether the crate belongs to the problem's own package.
    pub is_users: bool,
}

/// Conditions that hold in no build for a judge.
const NEVER: [&str; 5] = ["test", "doc", "doctest", "docsrs", "miri"];

/// Rewrites one condition.
struct Settler<'a> {
    text: &'a Text,
    tokens: &'a Tokens,
    configuration: &'a Configuration,
    /// The user's features that the current condition found on.
    deciding: Vec<String>,
}

/// The value of a condition.
enum CfgPredicate {
    Known(bool),
    /// A condition that only the judge can decide. Its text has the known parts filled in.
    Open(String),
}

impl CfgPredicate {
    fn text(self) -> String {
        match self {
            Self::Known(true) => "all()".into(),
            Self::Known(false) => "any()".into(),
            Self::Open(text) => text,
        }
    }
}

/// Settles the conditions in `text`. Afterwards, whatever is turned off has `#[cfg(any())]`.
///
/// A condition in an exported macro is decided where the macro is called, which is taken to be in
/// `caller`.
pub fn settle(text: Text, own: &Configuration, caller: &Configuration) -> Result<Text> {
    if !text.contains("cfg") && !text.contains("feature") {
        return Ok(text);
    }
    let tokens = Tokens::of(&text)?;
    let mut edits = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let configuration = if token.within.exported_macro {
            caller
        } else {
            own
        };
        let mut settler = Settler {
            text: &text,
            tokens: &tokens,
            configuration,
            deciding: vec![],
        };
        edits.extend(match tokens.ahead(index) {
            ["cfg" | "cfg_attr", "(", _] if token.within.attribute => settler.attribute(index),
            ["cfg", "!", "(" | "[" | "{"] => settler.in_place(index + 3),
            // A macro may put its argument into a condition.
            ["feature", "=", name] if token.within.macro_call && settler.has_feature(name) => {
                settler.in_place(index)
            }
            _ => Vec::new(),
        });
    }
    Ok(text.edited(edits))
}

impl Settler<'_> {
    /// Rewrites the attribute whose word `cfg` or `cfg_attr` is at `index`.
    fn attribute(&mut self, index: usize) -> Vec<Edit> {
        let tokens = self.tokens;
        if tokens[index].within.macro_call {
            return self.in_place(index + 2);
        }
        let opener = match tokens.preceding(index) {
            ["#", "!", "["] => "#![",
            [_, "#", "["] => "#[",
            _ => return self.in_place(index + 2),
        };
        let parts = self.parts(index + 2);
        let Some(CfgPredicate::Known(holds)) = parts.first().map(|first| self.condition(first))
        else {
            return self.in_place(index + 2);
        };
        let whole = tokens.attribute_span(index - opener.len());
        let edits = match (tokens.at(index), holds) {
            ("cfg", false) => return self.in_place(index + 2),
            ("cfg_attr", true) if parts.len() > 1 => {
                self.unwrap_attributes(whole, &parts[1..], opener)
            }
            _ => vec![self.text.deletion(whole)],
        };
        self.marked(edits)
    }

    /// Turns `#[cfg_attr(condition, a, b)]` into `#[a] #[b]`. Only the text around the `attributes`
    /// changes, as they may hold conditions too.
    fn unwrap_attributes(
        &self,
        whole: Span,
        attributes: &[Range<usize>],
        opener: &str,
    ) -> Vec<Edit> {
        let mut edits = Vec::new();
        let mut done = whole.start;
        let mut separator = opener.to_string();
        for attribute in attributes {
            let span = self.tokens.span(attribute.start, attribute.end - 1);
            edits.push(Edit::replace(done..span.start, separator));
            done = span.end;
            separator = format!("] {opener}");
        }
        edits.push(Edit::replace(done..whole.end, "]"));
        edits
    }

    /// Rewrites the condition that starts at `index`.
    fn in_place(&mut self, index: usize) -> Vec<Edit> {
        let Some(part) = self.parts(index).into_iter().next() else {
            return Vec::new();
        };
        let span = self.tokens.span(part.start, part.end - 1);
        let edit = Edit::replace(span, self.condition(&part).text());
        self.marked(vec![edit])
    }

    /// Marks the first edit with the user's features that decided the condition.
    fn marked(&mut self, mut edits: Vec<Edit>) -> Vec<Edit> {
        for name in self.deciding.drain(..) {
            edits[0].text.mark(Mark::Feature(name));
        }
        edits
    }

    /// The tokens from `index` to the end of their group, split at commas.
    fn parts(&self, mut index: usize) -> Vec<Range<usize>> {
        let tokens = self.tokens;
        let mut parts = Vec::new();
        let is_end = |&index: &usize| matches!(tokens.at(index), "," | ";");
        while let Some(last) = tokens
            .siblings(index)
            .take_while(|position| !is_end(position))
            .last()
        {
            let end = tokens[last].partner + 1;
            parts.push(index..end);
            if tokens.at(end) != "," {
                break;
            }
            index = end + 1;
        }
        parts
    }

    /// Whether the string `literal` names a feature that is on.
    fn has_feature(&self, literal: &str) -> bool {
        literal.starts_with('"')
            && self
                .configuration
                .features
                .contains(literal.trim_matches('"'))
    }

    /// Evaluates the condition that these tokens spell.
    fn condition(&mut self, part: &Range<usize>) -> CfgPredicate {
        let words: Vec<_> = part.clone().map(|index| self.tokens.at(index)).collect();
        match words[..] {
            ["feature", "=", name] => {
                let is_on = self.has_feature(name);
                if is_on && self.configuration.is_users {
                    self.deciding.push(name.trim_matches('"').into());
                }
                CfgPredicate::Known(is_on)
            }
            [name] if NEVER.contains(&name) => CfgPredicate::Known(false),
            _ if self.configuration.script_cfgs.contains(&words.concat()) => {
                CfgPredicate::Known(true)
            }
            [operator @ ("not" | "all" | "any"), "(", .., ")"] => {
                let parts = self.parts(part.start + 2);
                combine(
                    operator,
                    parts.iter().map(|part| self.condition(part)).collect(),
                )
            }
            _ => CfgPredicate::Open(self.text[self.tokens.span(part.start, part.end - 1)].into()),
        }
    }
}

/// Evaluates `not`, `all` or `any` over these `parts`.
fn combine(operator: &str, parts: Vec<CfgPredicate>) -> CfgPredicate {
    let has_true = parts
        .iter()
        .any(|part| matches!(part, CfgPredicate::Known(true)));
    let has_false = parts
        .iter()
        .any(|part| matches!(part, CfgPredicate::Known(false)));
    let is_open = parts
        .iter()
        .any(|part| matches!(part, CfgPredicate::Open(_)));
    match operator {
        "not" if !is_open => CfgPredicate::Known(has_false),
        "all" if has_false || !is_open => CfgPredicate::Known(!has_false),
        "any" if has_true || !is_open => CfgPredicate::Known(has_true),
        _ => {
            // The parts that are known make no difference here.
            let open = parts
                .into_iter()
                .filter(|part| matches!(part, CfgPredicate::Open(_)));
            let parts: Vec<_> = open.map(CfgPredicate::text).collect();
            CfgPredicate::Open(format!("{operator}({})", parts.join(", ")))
        }
    }
}
