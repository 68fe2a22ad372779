//! Keeps what a solution or a brute force prints for debugging out of its answer.

use std::fs::File;
use std::io;

/// Returns the real standard output. From now on, `println!` writes to standard error instead.
#[cfg(unix)]
pub fn take_stdout() -> io::Result<File> {
    use std::os::fd::AsFd;
    from_c! { _,
        fn dup2(from: i32, to: i32) -> i32;
    }
    let answers = io::stdout().as_fd().try_clone_to_owned()?;
    // SAFETY: the declaration is C's, and both descriptors stay open.
    if unsafe { dup2(2, 1) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(answers.into())
}

/// Returns the real standard output. From now on, `println!` writes to standard error instead.
#[cfg(windows)]
pub fn take_stdout() -> io::Result<File> {
    use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
    const STD_OUTPUT_HANDLE: u32 = -11_i32 as u32;
    from_c! { _,
        fn SetStdHandle(stream: u32, handle: RawHandle) -> i32;
    }
    let answers = io::stdout().as_handle().try_clone_to_owned()?;
    // SAFETY: the declaration is Windows' own, and the handle stays open.
    if unsafe { SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(answers.into())
}
