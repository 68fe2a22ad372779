//! Asks rustc which functions it makes code for.
//!
//! The question is a *probe*: the bundle with a string constant at the start of each function. The
//! strings that are in rustc's LLVM IR belong to the functions that it instantiated. A function in
//! a macro's definition is made once for each call, so its string also has `line!()`, which gives
//! the line of the outermost call. That line starts with a label, which gives the call's node.
//!
//! ```text
//! fn len() { 0 }     becomes, in short     fn len() { black_box("judgekit reached 9 1;"); 0 }
//! ```
//!
//! Here 9 is the offset of the function's `{` in the bundle, and 1 is the line in the probe.

use super::instructions::Instructions;
use super::needs::{Advice, Needs, Roots};
use super::outline::{Id, NodeKind};
use super::{ParsedSource, cuts};
use crate::syntax::text::{Edit, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use std::collections::HashSet;

const MARKER: &str = "judgekit reached ";
const CALL_LABEL: &str = "/*call ";
/// How often a shorter text is tried. The first try nearly always compiles. After a failed try,
/// the code that its errors name is put back.
const MOST_TRIES: usize = 5;

pub enum CompilerReply {
    /// The program's unoptimised LLVM IR.
    Code(String),
    /// The text of each error.
    Errors(Vec<String>),
}

/// A text without its idle code.
pub struct Reached {
    pub text: Text,
    /// The probe for that text, and the code that rustc made of it.
    pub probe: Text,
    pub code: String,
}

/// Returns the text without its idle code, or `None` if the text does not compile.
///
/// `ask` compiles a probe. Its second argument is the text that will be the result if that probe
/// is accepted.
pub fn without_idle_code(
    parsed: &ParsedSource,
    roots: &Roots,
    mut ask: impl FnMut(&str, Option<&Text>) -> Result<CompilerReply>,
) -> Result<Option<Reached>> {
    let longest = Cut::new(parsed, &Needs::find(parsed, roots, &Advice::default()));
    let CompilerReply::Code(code) = ask(&longest.probe, None)? else {
        return Ok(None);
    };
    let mut advice = advice_in(parsed, &longest.probe, &code);
    let instructions = Instructions::of(&code, MARKER);
    for _ in 0..MOST_TRIES {
        let needs = Needs::find(parsed, roots, &advice);
        let cut = Cut::new(parsed, &needs);
        if *cut.text == *longest.text {
            break;
        }
        let errors = match ask(&cut.probe, Some(&cut.text))? {
            CompilerReply::Errors(errors) => errors,
            CompilerReply::Code(code) if instructions.include(&Instructions::of(&code, MARKER)) => {
                return Ok(Some(Reached {
                    text: cut.text,
                    probe: cut.probe,
                    code,
                }));
            }
            // Removing some impl has changed a call, a constant or the type of a literal.
            CompilerReply::Code(_) => Vec::new(),
        };
        let missed = missed(parsed, &needs, &advice, &errors);
        if missed.is_empty() {
            break;
        }
        advice.spared.extend(missed);
    }
    Ok(Some(Reached {
        text: longest.text,
        probe: longest.probe,
        code,
    }))
}

/// The needed part of the text, as it would be submitted and as a probe.
struct Cut {
    text: Text,
    probe: Text,
}

impl Cut {
    fn new(parsed: &ParsedSource, needs: &Needs) -> Self {
        let ParsedSource {
            text,
            tokens,
            outline,
            ..
        } = parsed;
        let deletions = cuts::deletions(parsed, needs);
        let mut edits = deletions.clone();
        let bodies: HashSet<usize> = outline
            .nodes
            .iter()
            .filter_map(|node| node.body)
            .chain(bodies_in_macros(tokens))
            .collect();
        for body in bodies {
            let marker = format!("::std::concat!(\"{MARKER}{body} \", ::std::line!(), \";\")");
            let start = tokens.start_of_block(tokens.index_at(body));
            edits.push(Edit::insert(
                start,
                format!("::std::hint::black_box({marker});"),
            ));
        }
        for id in outline
            .ids()
            .filter(|&id| needs.has(id) && !outline[id].is_fused)
        {
            if matches!(outline[id].kind, NodeKind::Expansion)
                || outline[id].is_call_among_members()
            {
                edits.push(Edit::insert(
                    outline[id].name_at,
                    format!("\n{CALL_LABEL}{id}*/"),
                ));
            }
        }
        Self {
            text: text.edited(deletions),
            probe: text.edited(edits),
        }
    }
}

/// The offset of the `{` of each function in a macro's definition. The outline has only those that
/// are made among items.
fn bodies_in_macros(tokens: &Tokens) -> impl Iterator<Item = usize> {
    (0..tokens.len()).filter_map(|index| {
        let within = tokens[index].within;
        let is_plain =
            within.macro_rules && !within.macro_call && tokens.before(index, 1) != "const";
        let body = tokens
            .function_body(index)
            .filter(|_| is_plain && !tokens.is_in_pattern(index))?;
        Some(tokens[body].span.start)
    })
}

/// The macro call that is labelled at the start of a line of the probe. `number` counts from 1.
fn call_at(lines: &[&str], number: &str) -> Option<Id> {
    let line = lines.get(number.parse::<usize>().ok()? - 1)?;
    let (id, _) = line.strip_prefix(CALL_LABEL)?.split_once('*')?;
    id.parse().ok()
}

/// Finds the idle functions, from the `code` that rustc made of the `probe`.
fn advice_in(parsed: &ParsedSource, probe: &str, code: &str) -> Advice {
    let ParsedSource {
        tokens, outline, ..
    } = parsed;
    let lines: Vec<_> = probe.lines().collect();
    // For each marker in the code: the offset of its function's body, and the macro call, if any.
    let mut reached: HashSet<(usize, Option<Id>)> = HashSet::new();
    for after_marker in code.split(MARKER).skip(1) {
        if let Some((marker, _)) = after_marker.split_once(';')
            && let Some((body, line)) = marker.split_once(' ')
            && let Ok(body) = body.parse()
        {
            reached.insert((body, call_at(&lines, line)));
        }
    }
    let reached_bodies: HashSet<usize> = reached.iter().map(|(body, _)| *body).collect();
    let outlined: HashSet<usize> = outline.nodes.iter().filter_map(|node| node.body).collect();
    // The macro calls that made a reached function which the outline does not show.
    let reached_calls: HashSet<Id> = reached
        .iter()
        .filter(|(body, _)| !outlined.contains(body))
        .filter_map(|(_, call)| *call)
        .collect();
    let is_idle = |&id: &Id| {
        let node = &outline[id];
        let call = outline.written(id);
        let is_made = node.is_fused || node.is_call_among_members();
        match node.body {
            _ if parsed.is_under_cfg(id) || is_made && parsed.flags(call).has_cfg => false,
            Some(body) if is_made => !reached.contains(&(body, Some(call))),
            Some(body) => !reached_bodies.contains(&body),
            None if node.is_call_among_members() => !reached_calls.contains(&call),
            // A trait's function with no body runs only as those of its impls do.
            None => {
                matches!(outline[node.parent].kind, NodeKind::Trait { .. })
                    && tokens.before(tokens.index_at(node.name_at), 1) == "fn"
            }
        }
    };
    let mut advice = Advice {
        idle: outline.ids().filter(is_idle).collect(),
        ..Advice::default()
    };
    // A trait must declare what runs in one of its impls.
    for id in outline.ids().filter(|id| !advice.idle.contains(id)) {
        advice
            .spared
            .extend(outline.declarations(id, &outline.traits(outline[id].parent)));
    }
    advice
}

/// Returns the removed nodes to put back after these `errors`: those of the lowest rank.
///
/// - Rank 0: a function that an error names, or an impl whose trait and type one error names.
/// - Rank 1: an impl of any trait for a type that an error names.
/// - Rank 2: any other impl of a trait.
fn missed(parsed: &ParsedSource, needs: &Needs, advice: &Advice, errors: &[String]) -> Vec<Id> {
    let outline = &parsed.outline;
    let errors: Vec<_> = errors.iter().map(|error| quoted_words(error)).collect();
    let is_named = |names: &[&str]| {
        errors
            .iter()
            .any(|words| names.iter().all(|name| words.contains(name)))
    };
    let rank = |id: Id| match outline[id].header() {
        _ if needs.has(id) || advice.spared.contains(&id) => None,
        None => (advice.idle.contains(&id) && is_named(&[&outline[id].name])).then_some(0),
        Some(header) if header.implements.is_none() => None,
        Some(header) if is_named(&[header.trait_name(), &header.type_name]) => Some(0),
        Some(header) => Some(if is_named(&[&header.type_name]) { 1 } else { 2 }),
    };
    let Some(best) = outline.ids().filter_map(rank).min() else {
        return Vec::new();
    };
    outline.ids().filter(|&id| rank(id) == Some(best)).collect()
}

/// The words between backticks in an error. The empty word is included, as the name of a slice
/// or a tuple is empty.
fn quoted_words(error: &str) -> HashSet<&str> {
    let mut words = HashSet::from([""]);
    for quotation in error.split('`').skip(1).step_by(2) {
        words.extend(quotation.split(|letter: char| letter != '_' && !letter.is_alphanumeric()));
    }
    words
}
