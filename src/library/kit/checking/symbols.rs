//! What the linker has left in a program, which is what the program can reach.

/// The names in a program's file.
pub struct Symbols(String);

impl Symbols {
    /// Nothing if the program has none that can be trusted, as after stripping or LTO.
    pub fn of(program: &[u8]) -> Option<Self> {
        let symbols = Self(String::from_utf8_lossy(program).into_owned());
        symbols.has("lang_start_internal").then_some(symbols)
    }

    /// Whether it has std's `print!` or `println!`. rustc spells the name in one of two ways.
    pub fn has_std_print(&self) -> bool {
        self.has("5stdio6_print") || self.has("5stdio6__print")
    }

    /// Whether it has the buffered macros, or an `Output` on standard output or a file.
    pub fn has_our_buffer(&self) -> bool {
        self.has("send_at_any_end")
    }

    /// Whether it prints into such a buffer. `run` makes an `Output` that may never be used.
    pub fn fills_our_buffer(&self) -> bool {
        self.has("flush_full_buffer") || self.has_our_buffer() && !self.has("drain_all")
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }
}
