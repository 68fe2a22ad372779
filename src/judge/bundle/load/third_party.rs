//! What a bundle says about other people's crates, and what stands in for those it cannot hold.

use crate::syntax::spelled;
use crate::syntax::text::{Mark, Text};
use crate::syntax::tokens::Tokens;
use anyhow::{Error, Result};
use cargo_metadata::{Package, Target};
use std::collections::BTreeSet;
use std::fs;

const LEGAL_FILES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

/// A comment with the package's name, version, licence and copyright notice. A package that is
/// reached by a path counts as the user's own, and gets none.
pub fn notice(package: &Package, target: &Target) -> Text {
    let mut notice = Text::default();
    if package.source.is_none() {
        return notice;
    }
    let licence = match (&package.license, &package.license_file) {
        (Some(licence), _) => format!("licence: {licence}"),
        (None, Some(file)) => format!("licence: see its file {file}"),
        (None, None) => "no licence stated".into(),
    };
    let mut credits = copyright_lines(package, target);
    if !package.authors.is_empty() && credits.iter().all(|line| line.split(' ').count() <= 3) {
        credits.push(format!("By {}", package.authors.join(", ")));
    }
    for line in [format!("{} {}, {licence}", package.name, package.version)]
        .iter()
        .chain(&credits)
    {
        // A line break would end the comment, and rustc rejects marks that turn text around.
        let is_unsafe = |letter: char| {
            letter.is_control()
                || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        notice.mark(Mark::Notice);
        notice.push(format!("// {}\n", line.replace(is_unsafe, " ")));
    }
    notice.between("", "\n")
}

/// From the licence files beside the manifest, and from the comments in the crate's root file.
fn copyright_lines(package: &Package, target: &Target) -> Vec<String> {
    let folder = package.manifest_path.with_file_name("");
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let legal = entries.filter(|entry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        LEGAL_FILES.iter().any(|start| name.starts_with(start))
    });
    let named = package
        .license_file()
        .into_iter()
        .chain([target.src_path.clone()]);
    let mut lines = BTreeSet::new();
    for path in legal.map(|entry| entry.path()).chain(named.map(Into::into)) {
        let text = fs::read_to_string(path).unwrap_or_default();
        let bare = text
            .lines()
            .map(|line| line.trim_start_matches(['/', '!', '*', ' ', '\t']));
        lines.extend(
            bare.filter(|line| is_copyright(line))
                .map(|line| line.trim_end().to_string()),
        );
    }
    lines.into_iter().collect()
}

/// Licences also speak of copyright in their terms, and in a template to fill in.
fn is_copyright(line: &str) -> bool {
    let rest = line.strip_prefix("Copyright ").or(line.strip_prefix("© "));
    rest.is_some_and(|rest| {
        let is_prose = rest.starts_with(char::is_lowercase) || rest.starts_with("License");
        !is_prose
            && !["yyyy", "<year>", "Holder"]
                .iter()
                .any(|blank| rest.contains(blank))
    })
}

/// An empty exported macro for each procedural macro of the package, so that the later stages
/// follow the imports of it like any other's, and can tell whether the solution reaches it.
pub fn procedural_macros(package: &Package, target: &Target) -> Result<Text> {
    let tokens = Tokens::of(&Text::read(target.src_path.as_std_path())?)?;
    let mut stand_ins = Text::default();
    for index in (0..tokens.len()).filter(|&index| tokens[index].within.attribute) {
        let name = match tokens.ahead(index) {
            ["proc_macro_derive", "(", name] => Some(name),
            ["proc_macro" | "proc_macro_attribute", ..] => (index..tokens.len())
                .find(|&position| tokens.at(position) == "fn")
                .map(|position| tokens.at(position + 1)),
            _ => None,
        };
        if let Some(name) = name.filter(|name| !stand_ins.contains(&format!(" {name} "))) {
            stand_ins.mark(Mark::ProceduralMacro {
                name: name.into(),
                package: package.name.to_string(),
            });
            stand_ins.push(format!(
                "#[macro_export] macro_rules! {} {{ () => {{}} }}\n",
                spelled(name)
            ));
        }
    }
    Ok(stand_ins)
}

/// A module with no body, which is refused if the solution needs anything of the package.
pub fn unreadable(package: &Package, cause: &Error) -> Text {
    let mut stand_in = Text::default();
    stand_in.mark(Mark::Unreadable(format!(
        "cannot bundle the crate `{}`: {cause:#}",
        package.name
    )));
    stand_in.between("", "mod unreadable;\n")
}
