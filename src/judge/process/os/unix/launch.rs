//! What the launcher is to start, laid out in memory that it shares with `judge`.

use crate::process::Program;
use libc::c_char;
use std::collections::BTreeMap;
use std::ffi::{CString, OsStr};
use std::io::{Error, Result};
use std::os::unix::ffi::OsStrExt;

/// Linux takes at most 6 MiB of arguments and variables, counting a pointer to each.
const MOST_BYTES: usize = 6 << 20;

/// All that a new process needs, in the form that the C library takes. The memory has one address
/// in both processes, so its pointers hold in both.
#[repr(C)]
pub struct Launch {
    /// The program, then its arguments. Both lists end in a null pointer.
    pub words: *const *const c_char,
    pub variables: *const *const c_char,
    pub folder: *const c_char,
    pub stack: libc::rlimit,
    pub core: libc::rlimit,
    /// What those point into. Only the pages that are used take memory.
    pointers: [*const c_char; MOST_BYTES / size_of::<usize>()],
    texts: [u8; MOST_BYTES],
}

pub struct SharedLaunch(*mut Launch);

// SAFETY: the memory is never unmapped, and only `write` changes it.
unsafe impl Send for SharedLaunch {}

impl SharedLaunch {
    /// The memory is shared with the processes that are forked later.
    pub fn new() -> Result<Self> {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let kind = libc::MAP_SHARED | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: it asks for new memory, wherever there is room.
        match unsafe {
            libc::mmap(
                std::ptr::null_mut(),
                size_of::<Launch>(),
                access,
                kind,
                -1,
                0,
            )
        } {
            libc::MAP_FAILED => Err(Error::last_os_error()),
            address => Ok(Self(address.cast())),
        }
    }

    pub fn address(&self) -> *const Launch {
        self.0
    }

    /// The launcher must be idle.
    pub fn write(
        &mut self,
        program: &Program,
        stack: libc::rlimit,
        core: libc::rlimit,
    ) -> Result<()> {
        // SAFETY: zeros are a valid `Launch`, and nothing else is using it.
        let launch = unsafe { &mut *self.0 };
        let mut room = Room {
            pointers: &mut launch.pointers,
            texts: &mut launch.texts,
        };

        let arguments = program.arguments.iter().map(OsStr::new);
        let words = [program.path.as_os_str()].into_iter().chain(arguments);
        launch.words = room.list(words.map(|word| word.as_bytes().to_vec()))?;
        let variables: BTreeMap<_, _> = std::env::vars_os()
            .chain(program.variables.clone())
            .collect();
        let entries = variables
            .iter()
            .map(|(name, value)| [name.as_bytes(), value.as_bytes()].join(&b'='));
        launch.variables = room.list(entries)?;
        let folder = program.folder.as_deref().unwrap_or(".".as_ref());
        launch.folder = room.text(folder.as_os_str().as_bytes().to_vec())?;
        (launch.stack, launch.core) = (stack, core);
        Ok(())
    }
}

/// The parts of a launch's two arrays that are still free.
struct Room<'a> {
    pointers: &'a mut [*const c_char],
    texts: &'a mut [u8],
}

impl Room<'_> {
    fn text(&mut self, text: Vec<u8>) -> Result<*const c_char> {
        Ok(store(&mut self.texts, CString::new(text)?.as_bytes_with_nul())?.cast())
    }

    fn list(&mut self, texts: impl Iterator<Item = Vec<u8>>) -> Result<*const *const c_char> {
        let pointers = texts
            .map(|text| self.text(text))
            .chain([Ok(std::ptr::null())]);
        let pointers: Vec<_> = pointers.collect::<Result<_>>()?;
        store(&mut self.pointers, &pointers)
    }
}

/// Copies `items` to the start of `free`, which then begins after them.
fn store<T: Copy>(free: &mut &mut [T], items: &[T]) -> Result<*const T> {
    let place = free
        .split_off_mut(..items.len())
        .ok_or(Error::from_raw_os_error(libc::E2BIG))?;
    place.copy_from_slice(items);
    Ok(place.as_ptr())
}
