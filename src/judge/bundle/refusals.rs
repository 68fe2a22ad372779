//! What cannot work in a single std-only file.

use super::module::ModuleId;
use super::paths::Ending;
use super::resolve::Resolver;
use super::tokens::text_at;
use anyhow::Result;
use cargo_metadata::{DependencyKind, Package};

pub fn check(resolver: &Resolver, id: ModuleId, package: &Package) -> Result<()> {
    let module = &resolver.tree.modules[id];
    let refuse = |offset, message: String| {
        Err(module.source.error(offset, format!("cannot bundle {message}")))
    };
    let other_crate =
        |offset, name: &str| refuse(offset, format!("the crate `{name}`: judges have only std"));

    let dependencies = package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
    let crates: Vec<_> =
        dependencies.map(|it| it.rename.as_ref().unwrap_or(&it.name).replace('-', "_")).collect();
    for mention in &module.contents.mentions {
        let is_ours = || !resolver.resolve(id, mention).is_empty();
        let reads_outside =
            matches!(mention.last(), "include" | "include_str" | "include_bytes" | "env");
        if mention.ending == Ending::Macro && reads_outside && !is_ours() {
            return refuse(
                mention.head.start,
                format!("`{}!`: write its value into the source", mention.last()),
            );
        }
        if mention.is_qualified() && crates.iter().any(|name| name == mention.first()) && !is_ours()
        {
            return other_crate(mention.head.start, mention.first());
        }
    }

    let is_loaded = |offset| {
        let children =
            module.children.iter().map(|&child| &resolver.tree.modules[child].declaration);
        children.chain(&module.stripped).any(|span| span.contains(offset))
    };
    for (index, token) in module.tokens.iter().enumerate() {
        match [0, 1, 2].map(|ahead| text_at(&module.tokens, index + ahead)) {
            ["extern", "crate", name] if !matches!(name, "std" | "core" | "alloc" | "self") => {
                return other_crate(token.span.start, name);
            }
            ["mod", name, ";"] if !is_loaded(&token.span.start) => {
                return refuse(
                    token.span.start,
                    format!("`mod {name};` inside a macro or a function"),
                );
            }
            ["mod", "$", name] if text_at(&module.tokens, index + 3) == ";" => {
                return refuse(token.span.start, format!("`mod ${name};` inside a macro"));
            }
            ["path", "=", _] if token.within.condition => {
                return refuse(token.span.start, "`path` inside `cfg_attr`".to_string());
            }
            _ => {}
        }
    }
    Ok(())
}
