//! The text that has not been sent yet.
//!
//! One thread at a time writes it, with no lock. Yet any thread may call `process::exit`, and must
//! then send it, perhaps while the writer is still at work. So the writer only ever adds, and
//! publishes each addition by storing one word, the [`State`].

use super::integers::{SLACK, write_integer};
use std::cell::UnsafeCell;
use std::io::{self, Write};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI64, AtomicU32};
use std::sync::{Mutex, MutexGuard};

/// The writer sends the text once it is longer than this, so its length always fits in 16 bits.
pub const CAPACITY: usize = u16::MAX as usize - SLACK;

pub struct Buffer {
    bytes: Box<UnsafeCell<[u8; (1 << 16) + SLACK]>>,
    state: AtomicU32,
    /// The held integer, if the state says that there is one.
    held: AtomicI64,
    /// How much of the text has been sent. It may count the held integer.
    sent: Mutex<usize>,
}

// SAFETY: other threads read only the bytes below the published length, and hold `sent` while they
// do. The writer changes only the bytes above it, and holds `sent` to lower it.
unsafe impl Sync for Buffer {}

/// The length of the text, and the integer that is held after it, if there is one.
///
/// A new integer is usually still being computed, and turning it into text at once would fill the
/// processor's queues with waiting work. So each is held back until the next write, by which
/// time it is ready. That makes a loop of reading and writing up to a third faster.
#[derive(Clone, Copy)]
struct State(u32);

impl State {
    /// The byte above the length is the space or newline that follows the held integer, or 0.
    const SEPARATOR_SHIFT: u32 = 16;
    const HOLDS: u32 = 1 << 24;

    #[inline(always)]
    fn length(self) -> usize {
        usize::from(self.0 as u16)
    }

    #[inline(always)]
    fn holds(self) -> bool {
        self.0 & Self::HOLDS != 0
    }

    #[inline(always)]
    fn separator(self) -> u8 {
        (self.0 >> Self::SEPARATOR_SHIFT) as u8
    }

    /// Writes the held integer at the start of `room`, and returns its length.
    #[inline(always)]
    fn write_held(self, value: i64, room: &mut [u8; SLACK]) -> usize {
        let length = write_integer(room, value < 0, value.unsigned_abs());
        room[length] = self.separator();
        length + usize::from(self.separator() != 0)
    }
}

impl Buffer {
    pub fn new() -> Self {
        Self {
            bytes: Box::new(UnsafeCell::new([0; (1 << 16) + SLACK])),
            state: AtomicU32::new(0),
            held: AtomicI64::new(0),
            sent: Mutex::new(0),
        }
    }

    /// Writes to `sink` what has not been sent. Any thread may call it. If it fails, that text is
    /// given up.
    pub fn send(&self, sink: &mut dyn Write) -> io::Result<()> {
        let mut sent = self.sent();
        let (state, value) = (State(self.state.load(Acquire)), self.held.load(Acquire));
        let length = State(self.state.load(Acquire)).length();
        // If the text has grown meanwhile, it has the integer that was held.
        let is_held = state.holds() && state.length() == length;
        let mut held = [0; SLACK];
        let end = length + if is_held { state.write_held(value, &mut held) } else { 0 };
        let start = *sent;
        if start >= end {
            return Ok(());
        }
        *sent = end;
        // SAFETY: these bytes are published, and stay as they are while `sent` is locked.
        let text = unsafe { std::slice::from_raw_parts(self.bytes.get().cast::<u8>(), length) };
        sink.write_all(&text[start.min(length)..])?;
        sink.write_all(&held[start.saturating_sub(length)..end - length])
    }

    fn sent(&self) -> MutexGuard<'_, usize> {
        self.sent.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    #[inline(always)]
    fn state(&self) -> State {
        State(self.state.load(Relaxed))
    }
}

// The writer's side. An `Output` stays on one thread, and none of these functions
// runs a caller's code while it uses the bytes. So there is one writer at a time.
impl super::Output {
    /// Lets `write` fill the next bytes as it likes, and keeps as many as it returns.
    #[inline(always)]
    pub(super) fn append(&mut self, write: impl FnOnce(&mut [u8; SLACK]) -> usize) {
        let length = self.length_after_release();
        self.fill(length, write);
    }

    /// [`Self::append`], `count` times over. `write` also gets the number of the turn. The length is
    /// published only at the end, so no turn waits for the one before it to reach memory.
    #[inline(always)]
    pub(super) fn append_each(
        &mut self,
        count: usize,
        write: impl Fn(&mut [u8; SLACK], usize) -> usize,
    ) {
        let (bytes, mut end) = (self.buffer.bytes.get().cast::<u8>(), self.length_after_release());
        for turn in 0..count {
            // SAFETY: there is slack after any 16-bit length, and only the writer uses those bytes.
            end += write(unsafe { &mut *bytes.add(end).cast() }, turn);
            if end > CAPACITY {
                end = self.fill(end, |_| 0);
            }
        }
        self.buffer.state.store(end as u32, Release);
    }

    /// Writes an integer of up to 64 bits, and then `separator` unless that is 0.
    #[inline(always)]
    pub(super) fn integer(&mut self, value: i128, separator: u8) {
        let Ok(value) = i64::try_from(value) else {
            return self.huge_integer(value as u64, separator);
        };
        let length = self.write_held();
        let separator = u32::from(separator) << State::SEPARATOR_SHIFT;
        self.buffer.held.store(value, Release);
        self.buffer.state.store(length as u32 | State::HOLDS | separator, Release);
    }

    /// For one that is too large to be held.
    #[inline(never)]
    fn huge_integer(&mut self, value: u64, separator: u8) {
        self.integer((value / 10).into(), 0);
        self.integer((value % 10).into(), separator);
    }

    /// Writes a space or a newline.
    #[inline(always)]
    pub(super) fn separator(&mut self, byte: u8) {
        let state = self.buffer.state();
        if state.holds() && state.separator() == 0 {
            let separator = u32::from(byte) << State::SEPARATOR_SHIFT;
            return self.buffer.state.store(state.0 | separator, Release);
        }
        self.append(|room| {
            room[0] = byte;
            1
        });
    }

    #[inline]
    pub(super) fn bytes(&mut self, text: &[u8]) {
        let start = self.length_after_release();
        if start + text.len() > CAPACITY {
            return self.long_text(text);
        }
        let buffer = &*self.buffer;
        // SAFETY: the text fits, and only the writer uses the bytes above the published length.
        unsafe { buffer.bytes.get().cast::<u8>().add(start).copy_from(text.as_ptr(), text.len()) };
        buffer.state.store((start + text.len()) as u32, Release);
    }

    #[cold]
    fn long_text(&mut self, text: &[u8]) {
        for piece in text.chunks(CAPACITY) {
            self.flush_full_buffer();
            self.bytes(piece);
        }
    }

    /// Turns any held integer into text, and returns the length of the text.
    #[inline(always)]
    fn length_after_release(&mut self) -> usize {
        match self.buffer.state() {
            state if state.holds() => self.release(),
            state => state.length(),
        }
    }

    /// `write_held`, for where it is rare and not worth its size.
    #[inline(never)]
    fn release(&mut self) -> usize {
        self.write_held()
    }

    #[inline(always)]
    fn write_held(&mut self) -> usize {
        let state = self.buffer.state();
        if !state.holds() {
            return state.length();
        }
        let value = self.buffer.held.load(Relaxed);
        self.fill(
            state.length(),
            #[inline(always)]
            |room| state.write_held(value, room),
        )
    }

    /// Lets `write` add to the text, whose length is `start`, and returns the new length.
    #[inline(always)]
    fn fill(&mut self, start: usize, write: impl FnOnce(&mut [u8; SLACK]) -> usize) -> usize {
        let buffer = &*self.buffer;
        // SAFETY: there is slack after any 16-bit length, and only the writer uses those bytes.
        let room = unsafe { &mut *buffer.bytes.get().cast::<u8>().add(start).cast() };
        let length = start + write(room);
        buffer.state.store(length as u32, Release);
        if length <= CAPACITY {
            return length;
        }
        self.flush_full_buffer();
        0
    }

    /// `cargo test` looks for this name, to tell whether a program writes to an `Output`.
    #[cold]
    #[inline(never)]
    fn flush_full_buffer(&mut self) {
        self.flush();
    }

    /// Sends the text, and empties the buffer.
    pub(super) fn send(&mut self) -> io::Result<()> {
        let result = self.buffer.send(&mut self.sink);
        let mut sent = self.buffer.sent();
        *sent = 0;
        self.buffer.state.store(0, Release);
        drop(sent);
        result.and_then(|()| self.sink.flush())
    }
}
