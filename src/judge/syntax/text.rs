//! Source text that remembers where it came from. The bundler splices text, rather than printing
//! a syntax tree, so that comments and literals stay as they were written.

use anyhow::{Context, Error, Result, anyhow};
use cargo_metadata::Edition;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

/// Byte offsets into a text.
pub type Span = std::ops::Range<usize>;

/// A string of Rust source, with its marks.
#[derive(Clone, Default)]
pub struct Text {
    string: String,
    /// Each mark after its offset, in the order of the offsets.
    marks: Vec<(usize, Mark)>,
}

/// A fact about a place in a text, which moves with that place through edits.
#[derive(Clone, PartialEq)]
pub enum Mark {
    /// What follows was written on this line of this file.
    Line(Arc<Path>, usize),
    /// This feature of the user's package is on, and decided a condition here.
    Feature(String),
    /// The import that follows is a link, which `flatten::links` explains.
    Link,
    /// The macro that follows stands in for this procedural macro of this package.
    ProceduralMacro { name: String, package: String },
    /// The module that follows stands in for a crate that cannot be read, for this reason.
    Unreadable(String),
    /// The comment line that follows credits a crate's authors, and must stay.
    Notice,
    /// The crate with this index starts here, or goes on. The solution's index is 0.
    Crate { index: usize, edition: Edition },
    /// Something that cannot be bundled stood here, and this is the error for it.
    Obstacle(String),
}

/// Where the code of a crate starts in a text, or goes on.
#[derive(Clone, Copy)]
pub struct CrateStart {
    pub offset: usize,
    pub index: usize,
    pub edition: Edition,
}

/// A span to remove, and the text that takes its place.
#[derive(Clone)]
pub struct Edit {
    pub span: Span,
    pub text: Text,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<Text>) -> Self {
        Self {
            span,
            text: text.into(),
        }
    }

    pub fn insert(offset: usize, text: impl Into<Text>) -> Self {
        Self::replace(offset..offset, text)
    }
}

impl<S: Into<String>> From<S> for Text {
    fn from(string: S) -> Self {
        Self {
            string: string.into(),
            marks: Vec::new(),
        }
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

impl Text {
    /// Reads a file as rustc sees it: with no byte-order mark or `#!` line, and with LF for CRLF.
    pub fn read(path: &Path) -> Result<Self> {
        let string = std::fs::read_to_string(path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let mut string = string.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if string
            .strip_prefix("#!")
            .is_some_and(|rest| !rest.trim_start().starts_with('['))
        {
            string.drain(..string.find('\n').unwrap_or(string.len()));
        }
        Ok(Self::with_lines(string, path.into(), 1))
    }

    /// Code from a pasted text, in which `lines_before` lines come before it.
    pub fn pasted(code: &str, lines_before: usize) -> Self {
        Self::with_lines(code.into(), Path::new("the text").into(), lines_before + 1)
    }

    /// Marks each line of `string` with its `file` and its number, counting from `first`.
    fn with_lines(string: String, file: Arc<Path>, first: usize) -> Self {
        let starts = [0]
            .into_iter()
            .chain(string.match_indices('\n').map(|(end, _)| end + 1));
        let marks = starts
            .zip(first..)
            .map(|(start, line)| (start, Mark::Line(file.clone(), line)));
        Self {
            marks: marks.collect(),
            string,
        }
    }

    /// Puts a mark at the end, where it applies to the text that is pushed next.
    pub fn mark(&mut self, mark: Mark) {
        self.marks.push((self.string.len(), mark));
    }

    pub fn push(&mut self, other: impl Into<Text>) {
        let other = other.into();
        let shift = self.string.len();
        for (offset, mark) in other.marks {
            self.marks.push((offset + shift, mark));
        }
        self.string += &other.string;
    }

    /// This text between two others.
    pub fn between(self, before: impl Into<Text>, after: impl Into<Text>) -> Self {
        let mut whole = before.into();
        whole.push(self);
        whole.push(after);
        whole
    }

    pub fn marks_in(&self, span: Span) -> impl Iterator<Item = &Mark> {
        self.marks[self.marks_before(span.start)..self.marks_before(span.end)]
            .iter()
            .map(|(_, mark)| mark)
    }

    /// Where each crate starts, with its index and its edition.
    pub fn crates(&self) -> impl Iterator<Item = CrateStart> {
        self.marks
            .iter()
            .filter_map(|&(offset, ref mark)| match *mark {
                Mark::Crate { index, edition } => Some(CrateStart {
                    offset,
                    index,
                    edition,
                }),
                _ => None,
            })
    }

    /// The start of the crate that has the text at `offset`. Returns `None` before the first
    /// `Mark::Crate`, where the text is the solution's.
    pub fn crate_at(&self, offset: usize) -> Option<CrateStart> {
        self.crates()
            .take_while(|start| start.offset <= offset)
            .last()
    }

    /// The number of marks before `offset`.
    fn marks_before(&self, offset: usize) -> usize {
        self.marks.partition_point(|(marked, _)| *marked < offset)
    }

    fn line_at(&self, offset: usize) -> Option<&Mark> {
        let earlier = self.marks[..self.marks_before(offset + 1)].iter().rev();
        earlier
            .map(|(_, mark)| mark)
            .find(|mark| matches!(mark, Mark::Line(..)))
    }

    /// The file and the line where the text at `offset` was written.
    pub fn place(&self, offset: usize) -> String {
        match self.line_at(offset) {
            Some(Mark::Line(file, line)) => {
                let here = std::env::current_dir().unwrap_or_default();
                format!(
                    "{}:{line}",
                    file.strip_prefix(here).unwrap_or(file).display()
                )
            }
            _ => "the bundle".into(),
        }
    }

    /// An error whose message starts with the file and the line of `offset`.
    pub fn error(&self, offset: usize, message: impl Display) -> Error {
        anyhow!("{}: {message}", self.place(offset))
    }

    /// A part of this text, with its marks and the mark of its first line.
    pub fn slice(&self, span: Span) -> Self {
        let inside = &self.marks[self.marks_before(span.start)..self.marks_before(span.end)];
        let inside = inside
            .iter()
            .map(|(offset, mark)| (offset - span.start, mark.clone()));
        let first_line = self.line_at(span.start).map(|line| (0, line.clone()));
        Self {
            marks: first_line.into_iter().chain(inside).collect(),
            string: self[span].into(),
        }
    }

    /// Applies `edits`, whose spans all refer to this text.
    ///
    /// At the same offset, insertions come first, in the order given. An edit that starts inside
    /// another adds no text, and only extends what the other removes.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Self {
        let order = |span: &Span| (span.start, !span.is_empty(), std::cmp::Reverse(span.end));
        edits.sort_by_key(|edit| order(&edit.span));
        let mut result = Self::default();
        let mut done = 0;
        for edit in edits {
            if edit.span.start >= done {
                result.push(self.slice(done..edit.span.start));
                result.push(edit.text);
            }
            done = done.max(edit.span.end);
        }
        result.push(self.slice(done..self.len()));
        result
    }

    /// Deletes `span` and the spaces after it, or its whole lines if it has them to itself.
    pub fn deletion(&self, span: Span) -> Edit {
        let before = self[..span.start].trim_end_matches([' ', '\t']);
        let after = self[span.end..].trim_start_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        if starts_line && let Some(rest) = after.strip_prefix('\n') {
            Edit::replace(before.len()..self.len() - rest.len(), "")
        } else {
            Edit::replace(span.start..self.len() - after.len(), "")
        }
    }
}
