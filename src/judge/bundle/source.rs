//! A source file, and edits to it. Splicing the text, rather than printing a syntax tree, keeps
//! comments and literals as they were written.

use anyhow::{Context, Error, Result, anyhow};
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Byte offsets into a source's text.
pub type Span = std::ops::Range<usize>;

pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

#[derive(Clone)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Source {
    /// The text as rustc sees it: with no byte-order mark, and with LF for CRLF.
    pub fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Ok(Self { path: path.to_owned(), text })
    }

    pub fn error(&self, offset: usize, message: impl Display) -> Error {
        let line = self.text[..offset].matches('\n').count() + 1;
        anyhow!("{}:{line}: {message}", self.path.display())
    }

    /// Deletes `span`, with its lines if it has them to itself.
    pub fn deletion(&self, span: &Span) -> Edit {
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        let after = self.text[span.end..].trim_start_matches([' ', '\t']);
        let mut span = span.clone();
        if let Some(after) =
            after.strip_prefix('\n').filter(|_| before.is_empty() || before.ends_with('\n'))
        {
            let doubles_a_blank_line = before.ends_with("\n\n") && after.starts_with('\n');
            span = before.len()..self.text.len() - after.len() + usize::from(doubles_a_blank_line);
        }
        Edit { span, text: String::new() }
    }

    /// The text of `span`, edited. An edit that lies inside another is dropped.
    pub fn edited(&self, span: &Span, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|edit| (edit.span.start, std::cmp::Reverse(edit.span.end)));
        let (mut text, mut done) = (String::new(), span.start);
        for edit in edits {
            if edit.span.start >= done {
                text += &self.text[done..edit.span.start];
                text += &edit.text;
            }
            done = done.max(edit.span.end.min(span.end));
        }
        text + &self.text[done..span.end]
    }
}

pub fn span_of(node: &impl syn::spanned::Spanned) -> Span {
    node.span().byte_range()
}
