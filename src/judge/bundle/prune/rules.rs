//! Removes the rules of the libraries' exported macros that no call takes.
//!
//! rustc's lint for unused rules passes over exported macros. So the question is put another way:
//! each rule's body is wrapped in a small macro of its own, and rustc reports those that are
//! unused.
//!
//! ```text
//! ($a:expr) => { $a + 1 }      becomes      ($a:expr) => { judgekit_rule_7! { $a + 1 } }
//! ```

use super::ParsedSource;
use super::outline::{Id, NodeKind, Space};
use super::parsed::ConditionalSpan;
use crate::syntax::text::{Edit, Span, Text};
use anyhow::Result;

const WRAPPER: &str = "judgekit_rule_";

struct Rule {
    /// From its pattern to the `;` after it.
    span: Span,
    /// The inside of its body.
    body: Span,
}

/// Returns the text without its unused rules, or `None` if there are none or rustc cannot tell.
/// `find_unused_macros` returns the names of a source's unused macros, if that source compiles.
pub fn without_unused_rules(
    parsed: &ParsedSource,
    find_unused_macros: impl FnOnce(&str) -> Result<Option<Vec<String>>>,
) -> Result<Option<Text>> {
    let macros = rules_of_each_macro(parsed);
    if macros.is_empty() || has_hidden_macro_call(parsed) {
        return Ok(None);
    }
    let wrapper_of = |rule: &Rule| format!("{WRAPPER}{}", rule.span.start);
    // The wrappers double the depth of each expansion.
    let has_limit = parsed.text.contains("#![recursion_limit");
    let limit = if has_limit {
        ""
    } else {
        "#![recursion_limit = \"256\"]\n"
    };
    let mut edits = Vec::new();
    let mut definitions = String::from(limit);
    for rule in macros.iter().flatten() {
        let wrapper = wrapper_of(rule);
        definitions += &format!("macro_rules! {wrapper} {{ ($($all:tt)*) => {{ $($all)* }} }}\n");
        edits.push(Edit::insert(rule.body.start, format!("{wrapper}! {{")));
        edits.push(Edit::insert(rule.body.end, "}"));
    }
    // The definitions replace any comment before the first item, as documentation may not come
    // before the limit.
    let tokens = &parsed.tokens;
    let last_attribute = tokens.inner_attributes(0).last();
    let start = last_attribute.map_or(0, |start| tokens.attribute_span(start).end);
    edits.push(Edit::replace(
        start..tokens[tokens.index_at(start)].span.start,
        definitions,
    ));
    let Some(unused) = find_unused_macros(&parsed.text.edited(edits))? else {
        return Ok(None);
    };

    let mut deletions = Vec::new();
    for rules in &macros {
        let unused_rules: Vec<&Rule> = rules
            .iter()
            .filter(|rule| unused.contains(&wrapper_of(rule)))
            .collect();
        // A macro must keep a rule, even if the macro is never called.
        if unused_rules.len() < rules.len() {
            for rule in unused_rules {
                deletions.push(parsed.text.deletion(rule.span.clone()));
            }
        }
    }
    Ok((!deletions.is_empty()).then(|| parsed.text.edited(deletions)))
}

/// The rules of each exported macro in the libraries that has more than one.
fn rules_of_each_macro(parsed: &ParsedSource) -> Vec<Vec<Rule>> {
    let tokens = &parsed.tokens;
    let mut macros = Vec::new();
    for keyword in 0..tokens.len() {
        let within = tokens[keyword].within;
        let is_exported = tokens.ahead(keyword) == ["macro_rules", "!"]
            && !(within.macro_rules || within.macro_call)
            && tokens.has_attribute(keyword, "macro_export");
        if !is_exported || !parsed.is_in_library(parsed.owners[keyword]) {
            continue;
        }
        let arrows = tokens
            .siblings(keyword + 4)
            .filter(|&index| tokens.at(index) == "=>");
        let rules = arrows.map(|arrow| {
            let pattern = tokens[arrow - 1].partner;
            let body = arrow + 1;
            let body_end = tokens[body].partner;
            let last = body_end + usize::from(tokens.at(body_end + 1) == ";");
            let body = tokens[body].span.end..tokens[body_end].span.start;
            Rule {
                span: tokens.span(pattern, last),
                body,
            }
        });
        let rules: Vec<Rule> = rules.collect();
        if rules.len() > 1 {
            macros.push(rules);
        }
    }
    macros
}

/// Whether code under a `#[cfg]` calls a macro of the bundle, and so may take any rule on the
/// judge.
fn has_hidden_macro_call(parsed: &ParsedSource) -> bool {
    let ParsedSource {
        tokens,
        outline,
        conditions,
        ..
    } = parsed;
    let calls_bundled_macro = |index: usize| {
        tokens.is_macro_call(index)
            && (outline.named(tokens.at(index)).next().is_some() || tokens.is_variable(index))
    };
    // A macro with a `#[cfg]` inside may put its arguments, and the calls in them, under it.
    let has_cfg =
        |id: Id| matches!(outline[id].kind, NodeKind::Macro { .. }) && parsed.flags(id).has_cfg;
    let hides_call = |index: usize| {
        let mut arguments = index + 2..=tokens[index + 2].partner;
        let mut meanings = outline.named(tokens.at(index));
        // An import may give such a macro another name.
        meanings.any(|id| outline.behind(id, Space::Macro).any(has_cfg))
            && arguments.any(|inner| calls_bundled_macro(inner) || tokens.at(inner) == "$")
    };
    let mut calls = (0..tokens.len()).filter(|&index| calls_bundled_macro(index));
    calls.any(|index| conditions[index] >= ConditionalSpan::Item || hides_call(index))
}
