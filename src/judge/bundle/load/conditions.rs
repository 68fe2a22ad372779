//! Settles the `cfg` conditions that Cargo would have settled, as bare rustc knows no features.
//! Conditions that only the judge can decide, such as `windows`, stay as they are.

use crate::syntax::text::{Edit, Mark, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;

/// What Cargo tells rustc about one crate.
#[derive(Clone, Default)]
pub struct Configuration {
    pub features: BTreeSet<String>,
    /// What its build script turns on, as `name` or `name="value"`.
    pub script_cfgs: BTreeSet<String>,
    /// Whether the crate belongs to the problem's own package.
    pub is_users: bool,
}

/// Conditions that hold in no build for a judge.
const NEVER: [&str; 5] = ["test", "doc", "doctest", "docsrs", "miri"];

struct Settler<'a> {
    text: &'a Text,
    tokens: &'a Tokens,
    configuration: &'a Configuration,
    /// The user's features that the current condition found on.
    deciding: Vec<String>,
}

enum CfgPredicate {
    Known(bool),
    /// Its text, with the parts that are known filled in.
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

/// Afterwards, whatever is turned off has `#[cfg(any())]`. A condition in an exported macro is
/// decided where the macro is called, which is taken to be in `caller`.
pub fn settle(text: Text, own: &Configuration, caller: &Configuration) -> Result<Text> {
    if !text.contains("cfg") && !text.contains("feature") {
        return Ok(text);
    }
    let (tokens, mut edits) = (Tokens::of(&text)?, Vec::new());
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
    /// `index` is at the word `cfg` or `cfg_attr`.
    fn attribute(&mut self, index: usize) -> Vec<Edit> {
        let (tokens, within) = (self.tokens, self.tokens[index].within);
        let opener = match [3, 2, 1].map(|distance| tokens.before(index, distance)) {
            _ if within.macro_call => return self.in_place(index + 2),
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
                // Only what lies between the attributes changes, as they may hold conditions too.
                let (mut edits, mut done, mut joint) =
                    (Vec::new(), whole.start, opener.to_string());
                for part in &parts[1..] {
                    edits.push(Edit::replace(done..tokens[part.start].span.start, joint));
                    (done, joint) = (tokens[part.end - 1].span.end, format!("] {opener}"));
                }
                edits.push(Edit::replace(done..whole.end, "]"));
                edits
            }
            _ => vec![self.text.deletion(whole)],
        };
        self.marked(edits)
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

    fn marked(&mut self, mut edits: Vec<Edit>) -> Vec<Edit> {
        self.deciding
            .drain(..)
            .for_each(|name| edits[0].text.mark(Mark::Feature(name)));
        edits
    }

    /// The tokens from `index` to the end of their group, split at commas.
    fn parts(&self, mut index: usize) -> Vec<Range<usize>> {
        let (mut parts, tokens) = (Vec::new(), self.tokens);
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

    fn has_feature(&self, literal: &str) -> bool {
        literal.starts_with('"')
            && self
                .configuration
                .features
                .contains(literal.trim_matches('"'))
    }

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

fn combine(operator: &str, parts: Vec<CfgPredicate>) -> CfgPredicate {
    let has = |value| {
        parts
            .iter()
            .any(|part| matches!(part, CfgPredicate::Known(it) if *it == value))
    };
    let is_open = parts
        .iter()
        .any(|part| matches!(part, CfgPredicate::Open(_)));
    match operator {
        "not" if !is_open => CfgPredicate::Known(has(false)),
        "all" if has(false) || !is_open => CfgPredicate::Known(!has(false)),
        "any" if has(true) || !is_open => CfgPredicate::Known(has(true)),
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
