//! Explains one kind of WA: the right text in the wrong order, from a solution that prints both
//! through std and through a buffer of ours. Each of the two keeps only its own text in order.

use crate::process::{Capture, Program};
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

const HINT: &str = "these are the right lines, or pieces of them, in the wrong order\n\
    the source mixes std's `println!` or `print!` with a buffer of judgekit's\n\
    print only through `output`, or `use judgekit::buffered::{print, println};` in each module";

/// The ways in which some code prints.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Ways {
    through_std: bool,
    through_ours: bool,
}

/// Nothing unless it applies to this `output` of the `solution`.
pub fn hint(solution: &Program, answer: &Path, output: &Capture) -> Result<Option<&'static str>> {
    let is_users = |file: &&PathBuf| {
        let mut library_homes = file.ancestors().filter(|folder| folder.ends_with("library"));
        file.extension().is_some_and(|it| it == "rs")
            && !library_homes.any(|folder| folder.join("kit/serve.rs").is_file())
    };
    if solution.sources().is_empty()
        || byte_counts(BufReader::new(File::open(answer)?))? != byte_counts(output.open()?)?
    {
        return Ok(None);
    }
    let texts = solution.sources().iter().filter(is_users).flat_map(|file| Text::read(file));
    let ways: Vec<Ways> = texts.flat_map(|text| Tokens::of(&text)).map(|it| ways_of(&it)).collect();
    let is_mixed = ways.iter().any(|it| it.through_std) && ways.iter().any(|it| it.through_ours);
    Ok(is_mixed.then_some(HINT))
}

/// How often each byte comes, blanks aside. std's `print!` moves pieces of lines, and even of words.
fn byte_counts(mut text: impl BufRead) -> Result<[u64; 256]> {
    let mut counts = [0; 256];
    while let block @ [_, ..] = text.fill_buf()? {
        let length = block.len();
        block.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
        text.consume(length);
    }
    b" \t\r\n".iter().for_each(|&blank| counts[usize::from(blank)] = 0);
    Ok(counts)
}

fn ways_of(tokens: &Tokens) -> Ways {
    // For each block that is open, the macros of ours that have been imported by name.
    let mut scopes: Vec<Vec<&str>> = vec![Vec::new()];
    let (mut ways, mut imports_ours) = (Ways::default(), false);
    for (index, token) in tokens.iter().enumerate() {
        let imported = scopes.last_mut().expect("the file's own scope stays");
        imports_ours = token.within.import && (imports_ours || token.text == "buffered");
        match (tokens.before(index, 2), tokens.before(index, 1), tokens.ahead::<3>(index)) {
            (.., [name @ ("print" | "println"), ..]) if imports_ours => imported.push(name),
            _ if token.within.import => {}
            ("mod", _, ["{", ..]) => scopes.push(Vec::new()),
            (.., ["{", ..]) => {
                let inherited = imported.clone();
                scopes.push(inherited);
            }
            (.., ["}", ..]) if !tokens[token.partner].within.import => drop(scopes.pop()),
            (module, separator, [name @ ("print" | "println"), "!", _]) => {
                let is_ours =
                    if separator == "::" { module == "buffered" } else { imported.contains(&name) };
                *(if is_ours { &mut ways.through_ours } else { &mut ways.through_std }) = true;
            }
            (.., ["mut", "Output", _] | ["output", ".", "line" | "text"] | ["run", "(", "|"]) => {
                ways.through_ours = true;
            }
            _ => {}
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::{Tokens, Ways, ways_of};

    #[test]
    fn a_macro_is_ours_only_where_it_is_imported_or_named_so() {
        let import = "use judgekit::{buffered::println, input};";
        for (code, through_std, through_ours) in [
            ("fn f() { println!(); eprintln!() }".to_string(), true, false),
            (format!("{import} fn f() {{ {{ println!() }} /* print!() */ }}"), false, true),
            (format!("{import} fn f() {{ println!(); print!(\"a\") }}"), true, true),
            (format!("{import} fn f() {{ println!(); std::println!() }}"), true, true),
            (format!("{import} mod m {{ fn g() {{ println!() }} }}"), true, false),
            (format!("fn f() {{ {import} println!() }} fn g() {{ println!() }}"), true, true),
            ("fn f() { judgekit::buffered::print!(\"a\") }".to_string(), false, true),
            ("fn f(out: &mut Output) { println!() }".to_string(), true, true),
        ] {
            let ways = ways_of(&Tokens::of(&code.as_str().into()).unwrap());
            assert_eq!(ways, Ways { through_std, through_ours }, "{code}");
        }
    }
}
