//! LeetCode's form: only `mod solution` and what it uses, for the judge's own `main` to call.
//!
//! ```text
//! mod solution { ... }      the user's code; a module, so that its imports clash with none
//! pub use solution::*;
//! mod deps { ... }          what it uses of its libraries
//! ------------------------- the submission ends here, and its test adds:
//! struct Solution;          what LeetCode's driver declares
//! mod stand_in { ... }      the problem's own program, with `solution` taken from above
//! ```
//!
//! A problem from `judge new --from` has no such module. Its `main.rs` includes `solution.rs` at
//! the root, where LeetCode puts it too, so that file is submitted as it stands.

use super::load::{self, Loader};
use super::prune::Roots;
use super::{Bundle, BundleJob, Driver, assemble, reach};
use crate::syntax::text::{Edit, Span, Text};
use crate::syntax::tokens::Tokens;
use crate::syntax::{has_attribute, on_deep_stack, span_of};
use anyhow::{Context, Result, bail};
use std::path::PathBuf;
use syn::{ImplItem, Item, ItemMod, ItemStruct, Visibility};

/// LeetCode's driver declares these for the problems that need them.
const NODE_TYPES: [&str; 2] = ["ListNode", "TreeNode"];
const SOLUTION_FILE: &str = "solution.rs";

/// A problem's code, split as LeetCode needs it.
struct Parts {
    /// The root of the submission.
    submitted: Text,
    /// What stays of the submission, although the samples need not call it all.
    roots: Roots,
    /// The files that those come from.
    files: Vec<PathBuf>,
    /// The rest of the program, with a function `start` that runs the samples.
    program: Text,
    /// What LeetCode's driver declares at the root.
    declarations: String,
}

pub fn submission(job: &BundleJob, main: Text) -> Result<Bundle> {
    let parts = match on_deep_stack(|| inclusion_of_solution(&main))? {
        Some(inclusion) => parts_around_inclusion(job, &main, inclusion)?,
        None => parts_around_module(job, main)?,
    };
    let Parts {
        submitted,
        roots,
        files,
        program,
        declarations,
    } = parts;
    let mut loader = Loader::new(job, submitted)?;
    loader.files.extend(files);
    assemble(job, loader, &roots, |submitted| {
        stand_in(job, Loader::new(job, program)?, submitted, &declarations)
    })
}

/// Where the root of `main` says `include!("solution.rs");`.
fn inclusion_of_solution(main: &Text) -> Result<Option<Span>> {
    let is_inclusion = |item: &&Item| match item {
        Item::Macro(call) if call.mac.path.is_ident("include") => call
            .mac
            .parse_body::<syn::LitStr>()
            .is_ok_and(|path| path.value() == SOLUTION_FILE),
        _ => false,
    };
    let (_, file) = Tokens::with_tree(main)?;
    Ok(file.items.iter().find(is_inclusion).map(span_of))
}

/// The rest of `main`, around its `inclusion` of the solution, declares all that LeetCode does.
fn parts_around_inclusion(job: &BundleJob, main: &Text, inclusion: Span) -> Result<Parts> {
    let path = job.problem.folder().join(SOLUTION_FILE);
    let code = Text::read(&path)?;
    let (declaration, is_class) = on_deep_stack(|| {
        let (_, file) = Tokens::with_tree(&code)?;
        let is_solution = |item: &&Item| struct_named(item, "Solution").is_some();
        let declaration = file.items.iter().find(is_solution).map(span_of);
        Ok((declaration, is_design_class(&file.items)))
    })?;
    let supplied = declaration
        .filter(|_| !is_class)
        .map(|span| Edit::replace(span, ""));
    let submitted = code.edited(supplied.into_iter().collect());
    let imports = if is_class {
        "use super::{Solution, *};"
    } else {
        "use super::*;"
    };
    Ok(Parts {
        submitted,
        roots: Roots::Whole(None),
        files: vec![path],
        program: with_start(
            main.edited(vec![Edit::replace(inclusion, imports)]),
            "main()",
        ),
        declarations: "#[allow(unused_imports)]\nuse stand_in::declared_by_leetcode::*;\n".into(),
    })
}

/// The samples run through the submitted `mod solution`: by `solve` in the problem's `driver.rs` if
/// there is one, and otherwise by its `main`.
fn parts_around_module(job: &BundleJob, main: Text) -> Result<Parts> {
    let load::Gathered { text, files } = load::load_solution(job, main)?;
    let (submitted, module, declarations) = on_deep_stack(|| {
        let (_, file) = Tokens::with_tree(&text)?;
        let solution = solution_module(&file)?;
        let items = solution
            .content
            .as_ref()
            .map_or(&[][..], |(_, items)| items);
        let is_class = is_design_class(items);
        let mut declarations = String::new();
        if !is_class {
            declarations += "#[allow(dead_code)]\nstruct Solution;\n";
        }
        for name in NODE_TYPES {
            if file
                .items
                .iter()
                .any(|item| struct_named(item, name).is_some())
            {
                declarations += &format!("#[allow(unused_imports)]\nuse stand_in::{name};\n");
            }
        }
        Ok((
            submitted_modules(&text, &file, is_class)?,
            span_of(solution),
            declarations,
        ))
    })?;
    let mut program = text.edited(vec![Edit::replace(module, "use super::solution;")]);
    let mut call = "main()".to_string();
    if let (Some(_), Some(library)) = (job.problem.file("driver.rs"), job.problem.library()) {
        program.push("\nmod driver;");
        call = format!("{}::run(driver::solve)", load::crate_name(library));
    }
    let program = with_start(program, &call);
    let roots = Roots::Whole(Some("solution"));
    Ok(Parts {
        submitted,
        roots,
        files,
        program,
        declarations,
    })
}

fn modules(file: &syn::File) -> impl Iterator<Item = &ItemMod> {
    file.items.iter().filter_map(|item| match item {
        Item::Mod(module) => Some(module),
        _ => None,
    })
}

fn solution_module(file: &syn::File) -> Result<&ItemMod> {
    modules(file)
        .find(|module| module.ident == "solution")
        .context(
            "this LeetCode problem has no `mod solution`. Put the code to submit in `mod solution { ... }`",
        )
}

/// The program's modules, and nothing else of it. `declares_solution` says that `Solution` is a
/// design problem's class, which the user declares.
fn submitted_modules(program: &Text, file: &syn::File, declares_solution: bool) -> Result<Text> {
    let solution = solution_module(file)?;
    let items = solution
        .content
        .as_ref()
        .map_or(&[][..], |(_, items)| items);
    let mut edits = vec![Edit::replace(
        0..span_of(solution).start,
        "#[allow(unused)]\n",
    )];
    for item in items {
        match item {
            Item::Struct(definition) if NODE_TYPES.iter().any(|name| definition.ident == name) => {
                let name = &definition.ident;
                let advice = format!(
                    "LeetCode declares `{name}` itself; make it `pub` in main.rs, and `use crate::{name};` here"
                );
                return Err(program.error(span_of(name).start, advice));
            }
            Item::Struct(definition) if definition.ident == "Solution" && !declares_solution => {
                edits.push(Edit::replace(
                    span_of(definition),
                    "pub(crate) use super::Solution;",
                ));
            }
            _ => edits.extend(
                private_parts(item)
                    .into_iter()
                    .map(|part| Edit::insert(part.start, "pub ")),
            ),
        }
    }
    let mut submitted = program.slice(0..span_of(solution).end).edited(edits);
    let others = Vec::from_iter(modules(file).filter(|module| module.ident != "solution"));
    let (before, after): (Vec<&ItemMod>, Vec<_>) = others
        .iter()
        .partition(|module| has_attribute(&module.attrs, "macro_use"));
    let text_of = |module| {
        program
            .slice(span_of(module))
            .between("\n#[allow(unused)]\n", "\n")
    };
    // A macro must be defined above its calls.
    for module in before.into_iter().rev() {
        submitted = submitted.between(text_of(module), "");
    }
    for module in after {
        submitted.push(text_of(module));
    }
    submitted.push("\n#[allow(unused_imports)]\npub use solution::*;\n");
    Ok(submitted)
}

/// Whether `Solution` is the user's own class, as in a design problem. The `Solution` that
/// LeetCode supplies has no field and no constructor.
fn is_design_class(items: &[Item]) -> bool {
    let has_constructor = items.iter().any(defines_constructor);
    items
        .iter()
        .filter_map(|item| struct_named(item, "Solution"))
        .any(|solution| has_constructor || !solution.fields.is_empty())
}

/// Whether `item` is an impl for `Solution` that has a function `new`.
fn defines_constructor(item: &Item) -> bool {
    let Item::Impl(block) = item else {
        return false;
    };
    let syn::Type::Path(self_type) = &*block.self_ty else {
        return false;
    };
    let is_new =
        |member: &ImplItem| matches!(member, ImplItem::Fn(method) if method.sig.ident == "new");
    self_type.path.is_ident("Solution") && block.items.iter().any(is_new)
}

fn struct_named<'a>(item: &'a Item, name: &str) -> Option<&'a ItemStruct> {
    match item {
        Item::Struct(definition) if definition.ident == name => Some(definition),
        _ => None,
    }
}

/// What needs a `pub` in `item`. LeetCode's stubs have none, as they are not meant for a module.
fn private_parts(item: &Item) -> Vec<Span> {
    let is_private = |visibility: &Visibility| matches!(visibility, Visibility::Inherited);
    match item {
        Item::Struct(definition) if is_private(&definition.vis) => {
            vec![span_of(&definition.struct_token)]
        }
        Item::Enum(definition) if is_private(&definition.vis) => {
            vec![span_of(&definition.enum_token)]
        }
        Item::Impl(block) if block.trait_.is_none() => {
            let methods = block.items.iter().filter_map(|member| match member {
                ImplItem::Fn(method) if is_private(&method.vis) => Some(span_of(&method.sig)),
                _ => None,
            });
            methods.collect()
        }
        _ => Vec::new(),
    }
}

fn with_start(main: Text, call: &str) -> Text {
    main.between(
        "",
        format!("\npub fn start() -> impl std::process::Termination {{ {call} }}\n"),
    )
}

/// The `program` as `mod stand_in`, after a `main` that starts it and the `declarations` that the
/// submission expects at the root. Whatever either of them names is kept.
fn stand_in(
    job: &BundleJob,
    mut program: Loader,
    submitted: &Tokens,
    declarations: &str,
) -> Result<Driver> {
    let declared = Tokens::of(&declarations.into())?;
    let words = submitted
        .iter()
        .chain(declared.iter())
        .filter(|token| token.is_word);
    let names = words
        .map(|token| token.text.clone())
        .chain(["start".into()])
        .collect();
    let pruned = reach(job, &mut program, &Roots::Names(names), Some("stand_in"))?;
    if let Some(obstacle) = pruned.obstacles.first() {
        bail!("{obstacle}");
    }
    let text = format!(
        "#[allow(unused_imports)]\nuse std::io::{{self, Write, BufRead}};\n{declarations}\
         fn main() -> impl std::process::Termination {{ stand_in::start() }}\n{}",
        &*pruned.text
    );
    Ok(Driver {
        text,
        supplied: program.supplied_to(&Tokens::of(&pruned.text)?),
    })
}
