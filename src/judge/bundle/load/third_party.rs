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
    let title = format!("{} {}, {licence}", package.name, package.version);
    for line in [title].iter().chain(&credits) {
        notice.mark(Mark::Notice);
        notice.push(format!("// {}\n", line.replace(breaks_comment, " ")));
    }
    notice.between("", "\n")
}

/// Whether a comment cannot hold `letter`. A line break would end the comment, and rustc rejects
/// the marks that change the direction of text.
fn breaks_comment(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The copyright lines of the licence files beside the manifest, and of the crate's root file.
fn copyright_lines(package: &Package, target: &Target) -> Vec<String> {
    let folder = package.manifest_path.with_file_name("");
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if LEGAL_FILES.iter().any(|start| name.starts_with(start)) {
            paths.push(entry.path());
        }
    }
    if let Some(file) = package.license_file() {
        paths.push(file.into());
    }
    paths.push(target.src_path.clone().into());

    let mut lines = BTreeSet::new();
    for path in paths {
        for line in fs::read_to_string(path).unwrap_or_default().lines() {
            let line = line.trim_start_matches(['/', '!', '*', ' ', '\t']);
            if is_copyright(line) {
                lines.insert(line.trim_end().to_string());
            }
        }
    }
    lines.into_iter().collect()
}

/// Whether `line` names the holder of a copyright. Licences also speak of copyright in their terms,
/// and in a template to fill in.
fn is_copyright(line: &str) -> bool {
    let rest = line.strip_prefix("Copyright ").or(line.strip_prefix("© "));
    let Some(rest) = rest else {
        return false;
    };
    let is_prose = rest.starts_with(char::is_lowercase) || rest.starts_with("License");
    let is_template = ["yyyy", "<year>", "Holder"]
        .iter()
        .any(|blank| rest.contains(blank));
    !is_prose && !is_template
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
        if let Some(name) = name
            && !stand_ins.contains(&format!(" {name} "))
        {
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
