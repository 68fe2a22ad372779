//! Asks rustc which functions it makes code for.
//!
//! The question is a *probe*: the bundle with a string constant at the start of each function. The
//! strings that are in rustc's LLVM IR belong to the functions that it instantiated. A function in
//! a macro's definition is made once for each call, so its string also has `line!()`, which gives
//! the line of the outermost call.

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
/// The first try nearly always holds. One that fails brings back what its errors name.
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

/// Gives the text without its idle code, or nothing if it does not compile. `ask` is given a probe,
/// and the text that will be the result if that probe holds.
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
            // Without some impl, a call, a constant or a literal's type has come to be another.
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

/// What is needed of the text, as it would be submitted and as a probe.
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

/// Reads the `code` that rustc made of the `probe`.
fn advice_in(parsed: &ParsedSource, probe: &str, code: &str) -> Advice {
    let ParsedSource {
        tokens, outline, ..
    } = parsed;
    let lines: Vec<_> = probe.lines().collect();
    let call_at = |line: &str| -> Option<Id> {
        let label = lines
            .get(line.parse::<usize>().ok()? - 1)?
            .strip_prefix(CALL_LABEL)?;
        label.split_once('*')?.0.parse().ok()
    };
    let markers = code.split(MARKER).skip(1).filter_map(|rest| {
        let (body, line) = rest.split_once(';')?.0.split_once(' ')?;
        Some((body.parse().ok()?, call_at(line)))
    });
    let reached: HashSet<(usize, Option<Id>)> = markers.collect();
    let bodies: HashSet<usize> = reached.iter().map(|(body, _)| *body).collect();
    let outlined: HashSet<usize> = outline.nodes.iter().filter_map(|node| node.body).collect();
    let calls: HashSet<Id> = reached
        .iter()
        .filter(|(body, _)| !outlined.contains(body))
        .filter_map(|(_, call)| *call)
        .collect();
    let is_idle = |&id: &Id| {
        let (node, call) = (&outline[id], outline.written(id));
        let is_made = node.is_fused || node.is_call_among_members();
        match node.body {
            _ if parsed.is_under_cfg(id) || is_made && parsed.habits(call).has_cfg => false,
            Some(body) if is_made => !reached.contains(&(body, Some(call))),
            Some(body) => !bodies.contains(&body),
            None if node.is_call_among_members() => !calls.contains(&call),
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

/// What to bring back for these `errors`: the functions and the impls that one of them names, or
/// else the impls for the types that one names, or else all impls.
fn missed(parsed: &ParsedSource, needs: &Needs, advice: &Advice, errors: &[String]) -> Vec<Id> {
    let outline = &parsed.outline;
    let quoted_words = |error| -> HashSet<&str> {
        let quotations = str::split(error, '`').skip(1).step_by(2);
        quotations
            .flat_map(|quotation| {
                quotation.split(|letter: char| letter != '_' && !letter.is_alphanumeric())
            })
            .chain([""])
            .collect()
    };
    let errors: Vec<_> = errors
        .iter()
        .map(|error| quoted_words(error.as_str()))
        .collect();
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
    let best = outline.ids().filter_map(rank).min();
    outline
        .ids()
        .filter(|&id| best.is_some() && rank(id) == best)
        .collect()
}
