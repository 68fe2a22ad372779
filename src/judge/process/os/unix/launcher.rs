//! A small process that starts all the others.
//!
//! Linux counts a new process's memory peak from the size of the process that started it. So
//! `judge` forks a launcher at once, while it is tiny, and may then grow without any solution being
//! charged for that. The launcher starts each program as its own sibling (`CLONE_PARENT`), so
//! `judge` waits for it and measures it like any child.

use super::linux::adopt_orphans;
use super::process::set_limits;
use crate::process::Program;
use crate::process::os::Streams;
use libc::{c_char, c_int, c_void, pid_t};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Deserialize, Serialize};
use std::ffi::{CString, OsStr};
use std::io::{Error, IoSlice, IoSliceMut, Read, Result, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;

/// For the few calls that a new process makes before it becomes the program.
const START_STACK_BYTES: usize = 1 << 20;

pub struct Launcher {
    id: pid_t,
    socket: UnixStream,
}

/// It is sent as its length, with the three streams attached, and then as JSON. The reply is the
/// new process's number, and the number of the error that kept it from starting, or 0.
#[derive(Serialize, Deserialize)]
struct Request {
    /// The program, then its arguments.
    words: Vec<CString>,
    /// Each is `NAME=VALUE`.
    variables: Vec<CString>,
    folder: Option<CString>,
    stack_bytes: Option<u64>,
}

/// What a new process needs. It shares the launcher's memory until it becomes the program.
struct Start<'a> {
    request: &'a Request,
    words: Vec<*const c_char>,
    variables: Vec<*const c_char>,
    streams: Vec<OwnedFd>,
    error: c_int,
}

impl Launcher {
    /// The program must have only one thread so far.
    pub fn new() -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        // SAFETY: with one thread, the copy finds no lock held.
        match unsafe { libc::fork() } {
            ..0 => Err(Error::last_os_error()),
            0 => {
                drop(ours);
                // In a group of its own, it gets none of the terminal's signals.
                let _ = rustix::process::setpgid(None, None);
                // It ends when `judge` closes the socket or dies.
                let _ = serve(theirs);
                // SAFETY: the call takes no pointer.
                unsafe { libc::_exit(0) }
            }
            id => Ok(Self { id, socket: ours }),
        }
    }

    pub fn spawn(
        &mut self,
        program: &Program,
        streams: Streams,
        stack: Option<u64>,
    ) -> Result<pid_t> {
        let text = |text: &OsStr| CString::new(text.as_bytes());
        let words = [program.path.as_os_str()]
            .into_iter()
            .chain(program.arguments.iter().map(AsRef::as_ref));
        let variables = program.variables.iter().map(|(name, value)| variable(name, value));
        let request = serde_json::to_vec(&Request {
            words: words.map(text).collect::<std::result::Result<_, _>>()?,
            variables: variables.collect::<Result<_>>()?,
            folder: program.folder.as_ref().map(|folder| text(folder.as_os_str())).transpose()?,
            stack_bytes: stack,
        })?;
        let message = [&request.len().to_ne_bytes(), &request[..]].concat();

        let descriptors = [streams.stdin.as_fd(), streams.stdout.as_fd(), streams.stderr.as_fd()];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        attached.push(SendAncillaryMessage::ScmRights(&descriptors));
        let sent =
            sendmsg(&self.socket, &[IoSlice::new(&message)], &mut attached, SendFlags::empty())?;
        self.socket.write_all(&message[sent..])?;
        drop(streams);

        let mut reply = [[0; size_of::<c_int>()]; 2];
        self.socket.read_exact(reply.as_flattened_mut())?;
        match reply.map(c_int::from_ne_bytes) {
            [id, 0] => Ok(id),
            [id, error] => {
                reap(id);
                Err(Error::from_raw_os_error(error))
            }
        }
    }

    /// Ends the launcher, so that it does not outlive `judge` even for a moment.
    pub fn retire(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        reap(self.id);
    }
}

fn reap(id: pid_t) {
    if id > 0 {
        // SAFETY: the number is that of our own child, and no status is asked for.
        unsafe { libc::waitpid(id, std::ptr::null_mut(), 0) };
    }
}

fn variable(name: &OsStr, value: &OsStr) -> Result<CString> {
    Ok(CString::new([name.as_bytes(), b"=", value.as_bytes()].concat())?)
}

/// The launcher's whole life.
fn serve(mut socket: UnixStream) -> Result<()> {
    let inherited = std::env::vars_os().map(|(name, value)| variable(&name, &value));
    let inherited = inherited.collect::<Result<Vec<_>>>()?;
    let mut stack = Vec::<u128>::with_capacity(START_STACK_BYTES / size_of::<u128>());
    loop {
        let (request, streams) = receive(&mut socket)?;
        let name = |variable: &'_ CString| {
            variable.as_bytes().split(|&byte| byte == b'=').next().map(<[u8]>::to_vec)
        };
        let is_replaced =
            |old: &CString| request.variables.iter().any(|new| name(new) == name(old));
        let variables = inherited.iter().filter(|old| !is_replaced(old)).chain(&request.variables);
        let mut start = Start {
            request: &request,
            words: pointers(&request.words),
            variables: pointers(variables),
            streams,
            error: 0,
        };
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PARENT | libc::SIGCHLD;
        let stack_top = stack.spare_capacity_mut().as_mut_ptr_range().end;
        // SAFETY: the launcher sleeps until the new process has become the program or has ended,
        // so `start` and the stack are that process's alone meanwhile.
        let id = unsafe {
            libc::clone(become_program, stack_top.cast(), flags, (&raw mut start).cast())
        };
        let error = if id < 0 { last_error() } else { start.error };
        drop(start);
        socket.write_all([id, error].map(c_int::to_ne_bytes).as_flattened())?;
    }
}

fn receive(socket: &mut UnixStream) -> Result<(Request, Vec<OwnedFd>)> {
    let mut length = [0; size_of::<usize>()];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC | RecvFlags::WAITALL;
    recvmsg(&*socket, &mut [IoSliceMut::new(&mut length)], &mut attached, flags)?;
    let Some(RecvAncillaryMessage::ScmRights(streams)) = attached.drain().next() else {
        return Err(std::io::ErrorKind::UnexpectedEof.into());
    };
    let streams = streams.collect();
    let mut request = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut request)?;
    Ok((serde_json::from_slice(&request)?, streams))
}

/// A list as C takes it, ending in a null pointer.
fn pointers<'a>(texts: impl IntoIterator<Item = &'a CString>) -> Vec<*const c_char> {
    texts.into_iter().map(|text| text.as_ptr()).chain([std::ptr::null()]).collect()
}

extern "C" fn become_program(start: *mut c_void) -> c_int {
    // SAFETY: the pointer is to the launcher's `Start`, whose lists end in null pointers and point
    // to texts that it still holds. Nothing here allocates.
    unsafe {
        let start = &mut *start.cast::<Start>();
        set_limits(start.request.stack_bytes);
        adopt_orphans();
        // This covers `judge` itself being killed outright.
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
        // Rust programs ignore this signal, and that would be inherited.
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        let is_ready = libc::setpgid(0, 0) == 0
            && (0..)
                .zip(&start.streams)
                .all(|(number, it)| libc::dup2(it.as_raw_fd(), number) >= 0)
            && start.request.folder.as_ref().is_none_or(|folder| libc::chdir(folder.as_ptr()) == 0);
        if is_ready {
            libc::execvpe(start.words[0], start.words.as_ptr(), start.variables.as_ptr());
        }
        start.error = last_error();
        libc::_exit(127)
    }
}

fn last_error() -> c_int {
    Error::last_os_error().raw_os_error().unwrap_or(libc::EINVAL)
}
