//! What the lower layers have to tell the user while they work.

pub struct Notice {
    pub level: Level,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    /// What is happening now, or what was chosen.
    Info,
    /// A fact that the user could easily miss.
    Note,
    /// Something may be wrong, but the result stands.
    Warning,
    /// A part of the work failed, and the rest goes on.
    Error,
}

impl Notice {
    pub fn new(level: Level, text: impl std::fmt::Display) -> Self {
        Self {
            level,
            text: format!("{text:#}"),
        }
    }

    pub fn note(text: impl std::fmt::Display) -> Self {
        Self::new(Level::Note, text)
    }

    pub fn warning(text: impl std::fmt::Display) -> Self {
        Self::new(Level::Warning, text)
    }
}
