//! Expands a call of a `macro_rules!` macro, to learn which items it makes.
//!
//! The first rule whose pattern matches the arguments is taken. Matching binds each `$name` to the
//! tokens that it covers, or, inside `$(...)*`, to a list with one entry a round. The rule's body
//! is then copied with those bindings filled in.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use std::collections::HashMap;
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

#[derive(Clone)]
enum Binding {
    Tokens(TokenStream),
    Rounds(Vec<Binding>),
}

type Bindings = HashMap<Ident, Binding>;

/// `rules` is the inside of a macro's definition. Gives nothing if no rule matches.
pub fn expand(rules: &TokenStream, arguments: &TokenStream) -> Option<TokenStream> {
    let groups = rules.clone().into_iter().filter_map(|tree| match tree {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    groups.collect::<Vec<_>>().chunks_exact(2).find_map(|rule| {
        let mut bindings = Bindings::new();
        match_all(
            &pieces(rule[0].clone(), true),
            arguments.clone(),
            &mut bindings,
        )
        .ok()?;
        Some(fill(&pieces(rule[1].clone(), false), &bindings))
    })
}

fn pieces(stream: TokenStream, is_pattern: bool) -> Vec<Piece> {
    let (mut trees, mut found) = (stream.into_iter().peekable(), Vec::new());
    while let Some(tree) = trees.next() {
        let is_dollar = matches!(&tree, TokenTree::Punct(mark) if mark.as_char() == '$');
        let operand = trees
            .next_if(|next| is_dollar && matches!(next, TokenTree::Ident(_) | TokenTree::Group(_)));
        found.push(match (tree, operand) {
            (_, Some(TokenTree::Ident(name))) => {
                let kind = if is_pattern { trees.nth(1) } else { None };
                Piece::Variable {
                    name,
                    kind: kind.map(|tree| tree.to_string()).unwrap_or_default(),
                }
            }
            (_, Some(TokenTree::Group(group))) => {
                let (mut separator, mut operator) = (Vec::new(), '*');
                while let Some(tree) = trees.next() {
                    // In `$(...)+*` the plus separates, and in `$(...)+=*` so does `+=`.
                    let is_joint =
                        matches!(&tree, TokenTree::Punct(it) if it.spacing() == Spacing::Joint);
                    let separates = separator.is_empty()
                        && is_joint
                        && trees.peek().and_then(repetition_operator).is_some();
                    match repetition_operator(&tree).filter(|_| !separates) {
                        Some(found) => {
                            operator = found;
                            break;
                        }
                        None => separator.push(tree),
                    }
                }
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

fn repetition_operator(tree: &TokenTree) -> Option<char> {
    let TokenTree::Punct(mark) = tree else {
        return None;
    };
    Some(mark.as_char()).filter(|mark| "*+?".contains(*mark))
}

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

fn match_all(pattern: &[Piece], tokens: TokenStream, bindings: &mut Bindings) -> syn::Result<()> {
    (|input: ParseStream| match_start(pattern, input, bindings)).parse2(tokens)
}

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
                let mut rounds: Vec<Bindings> = Vec::new();
                while !input.is_empty() && (*operator != '?' || rounds.is_empty()) {
                    let (ahead, mut round) = (input.fork(), Bindings::new());
                    let is_separated = rounds.is_empty()
                        || separator
                            .iter()
                            .all(|token| match_token(token, &ahead).is_ok());
                    let matches = is_separated && match_start(pieces, &ahead, &mut round).is_ok();
                    if !matches || ahead.cursor() == input.cursor() {
                        break;
                    }
                    input.advance_to(&ahead);
                    rounds.push(round);
                }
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

/// A lifetime, or an operator such as `+=`, is one token to rustc and several here.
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
    while let Some((next, _)) = input
        .cursor()
        .punct()
        .filter(|_| last.spacing() == Spacing::Joint)
    {
        operator.push(next.as_char());
        if !OPERATORS.split(' ').any(|known| known == operator) {
            break;
        }
        last = input.parse()?;
    }
    Ok(())
}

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
                // This one belongs to a macro that the body defines.
                _ => {
                    let dollar = proc_macro2::Punct::new('$', Spacing::Alone);
                    output.extend([TokenTree::from(dollar), name.clone().into()]);
                }
            },
            Piece::Repetition {
                pieces, separator, ..
            } => {
                for (index, round) in rounds(pieces, bindings).iter().enumerate() {
                    output.extend(separator.iter().filter(|_| index > 0).cloned());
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
    let round = |index: usize| {
        let narrowed = used.iter().map(|&(name, binding)| match binding {
            Binding::Rounds(rounds) => (name.clone(), rounds[index].clone()),
            Binding::Tokens(_) => (name.clone(), binding.clone()),
        });
        narrowed.collect()
    };
    (0..lengths.min().unwrap_or(0)).map(round).collect()
}
