//! Explains one kind of WA: the right lines in the wrong order, from a solution that prints both
//! through std and through a buffer of ours. Each of the two keeps only its own lines in order.

use crate::process::{Capture, Program};
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use std::path::Path;

const HINT: &str = "these are the right lines in the wrong order, and the source mixes std's \
    `println!` or `print!` with a buffer of judgekit's\nprint everything in one way: through `output`, \
    or after `use judgekit::buffered::{print, println};` in each module";

/// The ways in which some code prints.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Ways {
    through_std: bool,
    through_ours: bool,
}

/// Nothing unless it applies to this `output` of the `solution`.
pub fn hint(solution: &Program, answer: &Path, output: &Capture) -> Result<Option<&'static str>> {
    let is_users = |file: &&std::path::PathBuf| {
        let mut library_homes = file.ancestors().filter(|folder| folder.ends_with("library"));
        file.extension().is_some_and(|it| it == "rs")
            && !library_homes.any(|folder| folder.join("kit/serve.rs").is_file())
    };
    if solution.sources().is_empty()
        || digest_of_lines(&Capture::of_file(answer)?)? != digest_of_lines(output)?
    {
        return Ok(None);
    }
    let texts = solution.sources().iter().filter(is_users).flat_map(|file| Text::read(file));
    let ways: Vec<Ways> = texts.flat_map(|text| Tokens::of(&text)).map(|it| ways_of(&it)).collect();
    let is_mixed = ways.iter().any(|it| it.through_std) && ways.iter().any(|it| it.through_ours);
    Ok(is_mixed.then_some(HINT))
}

/// The same for any order of the lines. Blank lines, and blanks around a line, do not count.
fn digest_of_lines(text: &Capture) -> Result<u64> {
    text.lines()?.try_fold(0_u64, |sum, line| {
        Ok(match line?.trim_ascii() {
            [] => sum,
            line => sum.wrapping_add(xxhash_rust::xxh3::xxh3_64(line)),
        })
    })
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
