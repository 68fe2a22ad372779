//! LeetCode's form: only `mod solution` and what it uses, for the judge's own `main` to call.
//!
//! ```text
//! mod solution { ... }      the user's code; a module, so that its imports clash with none
//! pub use solution::*;
//! mod deps { ... }          what it uses of its libraries
//! ------------------------- the submission ends here, and the proof adds:
//! struct Solution;          what LeetCode's driver declares
//! mod stand_in { ... }      the problem's own program, with `solution` taken from above
//! ```
//!
//! A problem from `judge new --from` has no such module. Its `main.rs` includes `solution.rs` at
//! the root, where LeetCode puts it too, so that file is submitted as it stands.

use super::load::{self, Loader, SOLUTION};
use super::prune::Roots;
use super::{Bundle, Driver, Job, assemble, reach};
use crate::syntax::text::{Edit, Span, Text};
use crate::syntax::tokens::Tokens;
use crate::syntax::{has_attribute, on_deep_stack, span_of};
use anyhow::{Context, Result, bail};
use syn::{ImplItem, Item, ItemMod, Visibility};

/// LeetCode's driver declares these for the problems that need them.
const NODE_TYPES: [&str; 2] = ["ListNode", "TreeNode"];
const SOLUTION_FILE: &str = "solution.rs";

/// A problem's program, as far as LeetCode's form cares.
struct Layout {
    /// The root of the submission: the program's modules, and nothing else of it.
    submitted: Text,
    /// Whether `Solution` is a design problem's class, which the user declares.
    declares_solution: bool,
}

pub fn submission(job: &Job, main: Text) -> Result<Bundle> {
    if let Some(inclusion) = on_deep_stack(|| inclusion_of_solution(&main))? {
        return pasted_submission(job, &main, inclusion);
    }
    let program = load::load_solution(job, main.clone())?;
    let layout = on_deep_stack(|| Layout::of(&program.text))?;
    let mut loader = Loader::new(job, layout.submitted)?;
    loader.files.extend(program.files);
    let roots = Roots::Whole(Some("solution"));
    assemble(job, loader, &roots, |tokens| stand_in(job, main, layout.declares_solution, tokens))
}

/// Where the root of `main` says `include!("solution.rs");`.
fn inclusion_of_solution(main: &Text) -> Result<Option<Span>> {
    let includes_it = |item: &&Item| match item {
        Item::Macro(call) if call.mac.path.is_ident("include") => {
            call.mac.parse_body::<syn::LitStr>().is_ok_and(|path| path.value() == SOLUTION_FILE)
        }
        _ => false,
    };
    Ok(Tokens::with_tree(main)?.1.items.iter().find(includes_it).map(span_of))
}

/// The rest of `main`, around its `inclusion` of the solution, declares all that LeetCode does.
fn pasted_submission(job: &Job, main: &Text, inclusion: Span) -> Result<Bundle> {
    let path = job.problem.folder().join(SOLUTION_FILE);
    let code = Text::read(&path)?;
    let (declaration, is_class) = on_deep_stack(|| {
        let (_, file) = Tokens::with_tree(&code)?;
        let is_solution = |item: &&Item| matches!(item, Item::Struct(it) if it.ident == "Solution");
        let declaration = file.items.iter().find(is_solution).map(span_of);
        Ok((declaration, is_design_class(&file.items)))
    })?;
    let supplied = declaration.filter(|_| !is_class).map(|span| Edit::replace(span, ""));
    let submitted = code.edited(supplied.into_iter().collect());
    let imports = if is_class { "use super::{Solution, *};" } else { "use super::*;" };
    let driver = with_start(main.edited(vec![Edit::replace(inclusion, imports)]), "main()");
    let mut loader = Loader::new(job, submitted)?;
    loader.files.push(path);
    // The samples need not call every method, so all that the user wrote stays.
    assemble(job, loader, &Roots::Whole(None), |submitted| {
        let declarations = "#[allow(unused_imports)]\nuse stand_in::declared_by_leetcode::*;\n";
        wrapped(job, Loader::new(job, driver)?, submitted, declarations)
    })
}

fn modules(file: &syn::File) -> impl Iterator<Item = &ItemMod> {
    file.items.iter().filter_map(|item| if let Item::Mod(it) = item { Some(it) } else { None })
}

fn solution_module(file: &syn::File) -> Result<&ItemMod> {
    modules(file).find(|module| module.ident == "solution").context(
        "a LeetCode problem keeps what it submits in `mod solution`, and this one has none",
    )
}

impl Layout {
    fn of(program: &Text) -> Result<Self> {
        let (_, file) = Tokens::with_tree(program)?;
        let solution = solution_module(&file)?;
        let items = solution.content.as_ref().map_or(&[][..], |(_, items)| items);
        let declares_solution = is_design_class(items);

        let mut edits = vec![Edit::replace(0..span_of(solution).start, "#[allow(unused)]\n")];
        for item in items {
            match item {
                Item::Struct(it) if NODE_TYPES.iter().any(|name| it.ident == name) => {
                    let name = &it.ident;
                    let advice = format!(
                        "LeetCode declares `{name}` itself; make it `pub` in main.rs, and `use crate::{name};` here"
                    );
                    return Err(program.error(span_of(name).start, advice));
                }
                Item::Struct(it) if it.ident == "Solution" && !declares_solution => {
                    edits.push(Edit::replace(span_of(it), "pub(crate) use super::Solution;"));
                }
                _ => edits.extend(
                    private_parts(item).into_iter().map(|it| Edit::insert(it.start, "pub ")),
                ),
            }
        }
        let mut submitted = program.slice(0..span_of(solution).end).edited(edits);
        let others = Vec::from_iter(modules(&file).filter(|module| module.ident != "solution"));
        let (before, after): (Vec<&ItemMod>, Vec<_>) =
            others.iter().partition(|module| has_attribute(&module.attrs, "macro_use"));
        let text_of = |module| program.slice(span_of(module)).between("\n#[allow(unused)]\n", "\n");
        // A macro must be defined above its calls.
        for module in before.into_iter().rev() {
            submitted = submitted.between(text_of(module), "");
        }
        after.into_iter().for_each(|module| submitted.push(text_of(module)));
        submitted.push("\n#[allow(unused_imports)]\npub use solution::*;\n");
        Ok(Self { submitted, declares_solution })
    }
}

/// The `Solution` that LeetCode supplies has no field and no constructor.
fn is_design_class(items: &[Item]) -> bool {
    let has_constructor = items.iter().any(|item| match item {
        Item::Impl(block) if matches!(&*block.self_ty, syn::Type::Path(it) if it.path.is_ident("Solution")) => {
            block.items.iter().any(|it| matches!(it, ImplItem::Fn(it) if it.sig.ident == "new"))
        }
        _ => false,
    });
    items.iter().any(|item| {
        matches!(item, Item::Struct(it) if it.ident == "Solution" && (has_constructor || !it.fields.is_empty()))
    })
}

/// What needs a `pub` in `item`. LeetCode's stubs have none, as they are not meant for a module.
fn private_parts(item: &Item) -> Vec<Span> {
    let is_private = |visibility: &Visibility| matches!(visibility, Visibility::Inherited);
    match item {
        Item::Struct(it) if is_private(&it.vis) => vec![span_of(&it.struct_token)],
        Item::Enum(it) if is_private(&it.vis) => vec![span_of(&it.enum_token)],
        Item::Impl(block) if block.trait_.is_none() => {
            let methods = block.items.iter().filter_map(|member| match member {
                ImplItem::Fn(it) if is_private(&it.vis) => Some(span_of(&it.sig)),
                _ => None,
            });
            methods.collect()
        }
        _ => Vec::new(),
    }
}

/// Declares what LeetCode's driver does, then runs the samples through the submitted `solution`:
/// by `solve` in the problem's `driver.rs` if there is one, and otherwise by its `main`.
fn stand_in(
    job: &Job,
    mut main: Text,
    declares_solution: bool,
    submitted: &Tokens,
) -> Result<Driver> {
    let call = match (job.problem.file("driver.rs"), job.problem.library()) {
        (Some(_), Some(library)) => {
            main.push("\nmod driver;");
            format!("{}::run(driver::solve)", load::crate_name(library))
        }
        _ => "main()".to_string(),
    };
    let mut loader = Loader::new(job, with_start(main, &call))?;
    let program = &mut loader.crates[SOLUTION].text;
    let (solution, nodes) = on_deep_stack(|| {
        let (_, file) = Tokens::with_tree(program)?;
        let is_declared = |name: &&str| {
            file.items.iter().any(|item| matches!(item, Item::Struct(it) if it.ident == name))
        };
        Ok((
            span_of(solution_module(&file)?),
            Vec::from_iter(NODE_TYPES.into_iter().filter(is_declared)),
        ))
    })?;
    *program = program.edited(vec![Edit::replace(solution, "use super::solution;")]);

    let mut declarations = String::new();
    declarations.extend((!declares_solution).then_some("#[allow(dead_code)]\nstruct Solution;\n"));
    declarations.extend(
        nodes.iter().map(|name| format!("#[allow(unused_imports)]\nuse stand_in::{name};\n")),
    );
    wrapped(job, loader, submitted, &declarations)
}

fn with_start(main: Text, call: &str) -> Text {
    main.between("", format!("\npub fn start() -> impl std::process::Termination {{ {call} }}\n"))
}

/// The `program` as `mod stand_in`, after a `main` that starts it and the `declarations` that the
/// submission expects at the root. It keeps whatever those or the submission name.
fn wrapped(
    job: &Job,
    mut program: Loader,
    submitted: &Tokens,
    declarations: &str,
) -> Result<Driver> {
    let declared = Tokens::of(&declarations.into())?;
    let words = submitted.iter().chain(declared.iter()).filter(|token| token.is_word);
    let names = words.map(|token| token.text.clone()).chain(["start".into()]).collect();
    let pruned = reach(job, &mut program, &Roots::Names(names), Some("stand_in"))?;
    if let Some(obstacle) = pruned.obstacles.first() {
        bail!("{obstacle}");
    }
    let text = format!(
        "#[allow(unused_imports)]\nuse std::io::{{self, Write, BufRead}};\n{declarations}\
         fn main() -> impl std::process::Termination {{ stand_in::start() }}\n{}",
        &*pruned.text
    );
    Ok(Driver { text, supplied: program.supplied_to(&Tokens::of(&pruned.text)?) })
}
