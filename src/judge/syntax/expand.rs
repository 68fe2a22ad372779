//! Expands a call of a `macro_rules!` macro, to learn which items it makes.
//!
//! The first rule whose pattern matches the arguments is taken. Matching binds each `$name` to the
//! tokens that it covers, or, inside `$(...)*`, to a list with one entry a round. The rule's body
//! is then copied with those bindings filled in.
//!
//! ```text
//! rule         ($($name:ident),*) => { $(struct $name;)* }
//! arguments    A, B
//! bindings     name = Rounds[A, B]
//! result       struct A; struct B;
//! ```

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use std::collections::HashMap;
use std::iter::Peekable;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};

/// A piece of a rule's pattern or of its body.
enum Piece {
    Token(TokenTree),
    Group(Group, Vec<Piece>),
    /// `$name:kind` in a pattern. In a body there is no kind.
    Variable {
        name: Ident,
        kind: String,
    },
    Repetition {
        pieces: Vec<Piece>,
        separator: Vec<TokenTree>,
        operator: char,
    },
}

/// What a variable has matched. Inside a repetition, it has one binding for each round.
#[derive(Clone)]
enum Binding {
    Tokens(TokenStream),
    Rounds(Vec<Binding>),
}

type Bindings = HashMap<Ident, Binding>;

/// Expands one call. `rules` is the inside of the macro's definition. Returns `None` if no rule
/// matches.
pub fn expand(rules: &TokenStream, arguments: &TokenStream) -> Option<TokenStream> {
    let groups = rules.clone().into_iter().filter_map(|tree| match tree {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    let groups: Vec<TokenStream> = groups.collect();
    for rule in groups.chunks_exact(2) {
        let pattern = pieces(rule[0].clone(), true);
        let mut bindings = Bindings::new();
        if match_all(&pattern, arguments.clone(), &mut bindings).is_ok() {
            let body = pieces(rule[1].clone(), false);
            return Some(fill(&body, &bindings));
        }
    }
    None
}

/// Parses a rule's pattern or its body.
fn pieces(stream: TokenStream, is_pattern: bool) -> Vec<Piece> {
    let mut trees = stream.into_iter().peekable();
    let mut found = Vec::new();
    while let Some(tree) = trees.next() {
        let is_dollar = matches!(&tree, TokenTree::Punct(mark) if mark.as_char() == '$');
        let operand = trees
            .next_if(|next| is_dollar && matches!(next, TokenTree::Ident(_) | TokenTree::Group(_)));
        found.push(match (tree, operand) {
            (_, Some(TokenTree::Ident(name))) => {
                // In a pattern, a colon and the kind follow.
                let kind = if is_pattern { trees.nth(1) } else { None };
                Piece::Variable {
                    name,
                    kind: kind.map(|tree| tree.to_string()).unwrap_or_default(),
                }
            }
            (_, Some(TokenTree::Group(group))) => {
                let (separator, operator) = end_of_repetition(&mut trees);
                Piece::Repetition {
                    pieces: pieces(group.stream(), is_pattern),
                    separator,
                    operator,
                }
            }
            (TokenTree::Group(group), _) => {
                Piece::Group(group.clone(), pieces(group.stream(), is_pattern))
            }
            (tree, _) => Piece::Token(tree),
        });
    }
    found
}

/// Takes the separator and the operator that follow `$(...)`.
fn end_of_repetition(
    trees: &mut Peekable<impl Iterator<Item = TokenTree>>,
) -> (Vec<TokenTree>, char) {
    let mut separator = Vec::new();
    while let Some(tree) = trees.next() {
        // In `$(...)+*` the plus separates, and in `$(...)+=*` so does `+=`.
        let is_joint = matches!(&tree, TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint);
        let separates = separator.is_empty()
            && is_joint
            && trees.peek().and_then(repetition_operator).is_some();
        if !separates && let Some(operator) = repetition_operator(&tree) {
            return (separator, operator);
        }
        separator.push(tree);
    }
    (separator, '*')
}

fn repetition_operator(tree: &TokenTree) -> Option<char> {
    let TokenTree::Punct(mark) = tree else {
        return None;
    };
    Some(mark.as_char()).filter(|mark| "*+?".contains(*mark))
}

/// The names of the variables in `pieces`, at any depth.
fn variables(pieces: &[Piece]) -> Vec<&Ident> {
    let mut names = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Token(_) => {}
            Piece::Variable { name, .. } => names.push(name),
            Piece::Group(_, pieces) | Piece::Repetition { pieces, .. } => {
                names.extend(variables(pieces));
            }
        }
    }
    names
}

/// Matches `pattern` against all of `tokens`.
fn match_all(pattern: &[Piece], tokens: TokenStream, bindings: &mut Bindings) -> syn::Result<()> {
    let parser = |input: ParseStream| match_start(pattern, input, bindings);
    parser.parse2(tokens)
}

/// Matches `pattern` against the start of `input`, and takes the tokens that it covers.
fn match_start(pattern: &[Piece], input: ParseStream, bindings: &mut Bindings) -> syn::Result<()> {
    for piece in pattern {
        match piece {
            Piece::Token(expected) => match_token(expected, input)?,
            Piece::Group(expected, inside) => match input.parse()? {
                TokenTree::Group(group) if group.delimiter() == expected.delimiter() => {
                    match_all(inside, group.stream(), bindings)?;
                }
                _ => return Err(input.error("another bracket")),
            },
            Piece::Variable { name, kind } => {
                bindings.insert(name.clone(), Binding::Tokens(fragment(kind, input)?));
            }
            Piece::Repetition {
                pieces,
                separator,
                operator,
            } => {
                let mut rounds = match_rounds(pieces, separator, *operator, input);
                if *operator == '+' && rounds.is_empty() {
                    return Err(input.error("too few"));
                }
                for name in variables(pieces) {
                    let values = rounds.iter_mut().filter_map(|round| round.remove(name));
                    bindings.insert(name.clone(), Binding::Rounds(values.collect()));
                }
            }
        }
    }
    Ok(())
}

/// Matches a repetition as often as it can, and returns the bindings of each round.
fn match_rounds(
    pattern: &[Piece],
    separator: &[TokenTree],
    operator: char,
    input: ParseStream,
) -> Vec<Bindings> {
    let mut rounds = Vec::new();
    while !input.is_empty() && (operator != '?' || rounds.is_empty()) {
        let ahead = input.fork();
        let mut round = Bindings::new();
        let is_separated = rounds.is_empty()
            || separator
                .iter()
                .all(|token| match_token(token, &ahead).is_ok());
        let matches = is_separated && match_start(pattern, &ahead, &mut round).is_ok();
        if !matches || ahead.cursor() == input.cursor() {
            break;
        }
        input.advance_to(&ahead);
        rounds.push(round);
    }
    rounds
}

fn match_token(expected: &TokenTree, input: ParseStream) -> syn::Result<()> {
    let found: TokenTree = input.parse()?;
    let is_same =
        !matches!(found, TokenTree::Group(_)) && found.to_string() == expected.to_string();
    if is_same {
        Ok(())
    } else {
        Err(input.error("another token"))
    }
}

/// Takes the tokens that a variable of this kind covers.
fn fragment(kind: &str, input: ParseStream) -> syn::Result<TokenStream> {
    let start = input.cursor();
    match kind {
        "tt" => skip_token(input)?,
        "ident" => match input.parse()? {
            TokenTree::Ident(word) if word != "_" => {}
            _ => return Err(input.error("no identifier")),
        },
        "lifetime" => drop(input.parse::<syn::Lifetime>()?),
        "literal" => drop(input.parse::<syn::Lit>()?),
        "block" => drop(input.parse::<syn::Block>()?),
        "expr" | "expr_2021" | "stmt" => drop(input.parse::<syn::Expr>()?),
        "item" => drop(input.parse::<syn::Item>()?),
        "meta" => drop(input.parse::<syn::Meta>()?),
        "pat" => drop(syn::Pat::parse_multi_with_leading_vert(input)?),
        "pat_param" => drop(syn::Pat::parse_single(input)?),
        "path" => drop(input.parse::<syn::Path>()?),
        "ty" => drop(input.parse::<syn::Type>()?),
        "vis" => drop(input.parse::<syn::Visibility>()?),
        _ => return Err(input.error("an unknown kind of fragment")),
    }
    let taken = super::tokens_since(start, input);
    // As in rustc, a parsed fragment is passed on as one token that no literal pattern matches.
    Ok(match kind {
        "tt" | "ident" | "lifetime" | "item" | "meta" | "block" => taken,
        _ => TokenTree::from(Group::new(Delimiter::None, taken)).into(),
    })
}

/// Takes one token as rustc counts them. A lifetime, or an operator such as `+=`, is one token to
/// rustc and several to `proc_macro2`.
fn skip_token(input: ParseStream) -> syn::Result<()> {
    const OPERATORS: &str =
        ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> <<= >>= .. ... ..=";
    let TokenTree::Punct(mut last) = input.parse()? else {
        return Ok(());
    };
    if last.as_char() == '\'' {
        return input.parse::<TokenTree>().map(drop);
    }
    let mut operator = last.to_string();
    while last.spacing() == Spacing::Joint
        && let Some((next, _)) = input.cursor().punct()
    {
        operator.push(next.as_char());
        if !OPERATORS.split(' ').any(|known| known == operator) {
            break;
        }
        last = input.parse()?;
    }
    Ok(())
}

/// Copies a rule's `body`, with each variable replaced by its binding.
fn fill(body: &[Piece], bindings: &Bindings) -> TokenStream {
    let mut output = TokenStream::new();
    for piece in body {
        match piece {
            Piece::Token(token) => output.extend([token.clone()]),
            Piece::Group(written, inside) => {
                let mut group = Group::new(written.delimiter(), fill(inside, bindings));
                group.set_span(written.span());
                output.extend([TokenTree::from(group)]);
            }
            Piece::Variable { name, .. } => match bindings.get(name) {
                Some(Binding::Tokens(tokens)) => output.extend(tokens.clone()),
                _ if name == "crate" => output.extend([TokenTree::from(name.clone())]),
                // The variable belongs to a macro that the body defines.
                _ => {
                    let dollar = proc_macro2::Punct::new('$', Spacing::Alone);
                    output.extend([TokenTree::from(dollar), name.clone().into()]);
                }
            },
            Piece::Repetition {
                pieces, separator, ..
            } => {
                for (index, round) in rounds(pieces, bindings).iter().enumerate() {
                    if index > 0 {
                        output.extend(separator.iter().cloned());
                    }
                    output.extend(fill(pieces, round));
                }
            }
        }
    }
    output
}

/// The bindings for each round of a repetition in a body.
fn rounds(pieces: &[Piece], bindings: &Bindings) -> Vec<Bindings> {
    let used: Vec<_> = variables(pieces)
        .into_iter()
        .filter_map(|name| bindings.get_key_value(name))
        .collect();
    let lengths = used.iter().filter_map(|(_, binding)| match binding {
        Binding::Rounds(rounds) => Some(rounds.len()),
        Binding::Tokens(_) => None,
    });
    let mut result = Vec::new();
    for index in 0..lengths.min().unwrap_or(0) {
        let mut round = Bindings::new();
        for &(name, binding) in &used {
            let value = match binding {
                Binding::Rounds(rounds) => &rounds[index],
                Binding::Tokens(_) => binding,
            };
            round.insert(name.clone(), value.clone());
        }
        result.push(round);
    }
    result
}
