//! A small process that starts all the others.
//!
//! Linux counts a new process's memory peak from the size of the process that started it. So
//! `judge` forks a launcher at once, while it is tiny, and may then grow without any solution being
//! charged for that. The launcher starts each program as its own sibling (`CLONE_PARENT`), so
//! `judge` waits for it and measures it like any child.

use super::process::soft_limit;
use crate::process::Program;
use crate::process::os::Streams;
use libc::{c_char, c_int, c_void, pid_t};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString};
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
    variables: Vec<(OsString, OsString)>,
    folder: Option<CString>,
    stack_bytes: Option<u64>,
}

/// All that a new process needs, in the form that the C library takes.
struct Start {
    /// Both lists end in a null pointer.
    words: *const *const c_char,
    variables: *const *const c_char,
    folder: *const c_char,
    streams: [c_int; 3],
    stack: libc::rlimit,
    core: libc::rlimit,
    /// In memory that it shares with the launcher.
    error: *mut c_int,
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
        let request = serde_json::to_vec(&Request {
            words: words.map(text).collect::<std::result::Result<_, _>>()?,
            variables: program.variables.clone(),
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

/// Each as `NAME=VALUE`.
fn variables(all: &BTreeMap<OsString, OsString>) -> Result<Vec<CString>> {
    let entries =
        all.iter().map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat());
    entries.map(|entry| Ok(CString::new(entry)?)).collect()
}

/// The launcher's whole life.
fn serve(mut socket: UnixStream) -> Result<()> {
    let inherited: BTreeMap<_, _> = std::env::vars_os().collect();
    let usual_variables = variables(&inherited)?;
    let mut stack = Vec::<u128>::with_capacity(START_STACK_BYTES / size_of::<u128>());
    let shared_error = shared_number()?;
    loop {
        let (request, streams) = receive(&mut socket)?;
        let mut own_variables = None;
        if !request.variables.is_empty() {
            let mut all = inherited.clone();
            all.extend(request.variables);
            own_variables = Some(variables(&all)?);
        }
        let words = pointers(&request.words);
        let variables = pointers(own_variables.as_ref().unwrap_or(&usual_variables));
        let mut start = Start {
            words: words.as_ptr(),
            variables: variables.as_ptr(),
            folder: request.folder.as_deref().unwrap_or(c".").as_ptr(),
            streams: [0, 1, 2].map(|number| streams[number].as_raw_fd()),
            stack: soft_limit(libc::RLIMIT_STACK as _, request.stack_bytes),
            core: soft_limit(libc::RLIMIT_CORE as _, Some(0)),
            error: shared_error,
        };
        let flags = libc::CLONE_VFORK | libc::CLONE_PARENT | libc::SIGCHLD;
        let stack_top = stack.spare_capacity_mut().as_mut_ptr_range().end;
        // SAFETY: the new process gets its own copy of the stack and of `start`. The launcher sleeps
        // until it has become the program or has ended, and only then reads the shared number.
        let (id, error) = unsafe {
            let id = libc::clone(become_program, stack_top.cast(), flags, (&raw mut start).cast());
            (id, if id < 0 { *libc::__errno_location() } else { shared_error.replace(0) })
        };
        drop(streams);
        socket.write_all([id, error].map(c_int::to_ne_bytes).as_flattened())?;
    }
}

/// A number, at first 0, that stays the same one in every copy of this process.
fn shared_number() -> Result<*mut c_int> {
    let (access, kind) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
    // SAFETY: it asks for new memory, wherever there is room.
    match unsafe { libc::mmap(std::ptr::null_mut(), size_of::<c_int>(), access, kind, -1, 0) } {
        libc::MAP_FAILED => Err(Error::last_os_error()),
        address => Ok(address.cast()),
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
fn pointers(texts: &[CString]) -> Vec<*const c_char> {
    texts.iter().map(|text| text.as_ptr()).chain([std::ptr::null()]).collect()
}

/// It calls nothing but the C library: each page of our own code that it ran would be counted in
/// the program's memory peak, and the kernel maps those up to 2 MB at a time.
extern "C" fn become_program(start: *mut c_void) -> c_int {
    // SAFETY: the pointer is to a `Start`, whose own pointers are to values that the launcher held.
    unsafe {
        let start = &*(start as *const Start);
        libc::setrlimit(libc::RLIMIT_STACK, &start.stack);
        libc::setrlimit(libc::RLIMIT_CORE, &start.core);
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
        // This covers `judge` itself being killed outright.
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
        // Rust programs ignore this signal, and that would be inherited.
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        let [stdin, stdout, stderr] = start.streams;
        if libc::setpgid(0, 0) == 0
            && libc::dup2(stdin, 0) >= 0
            && libc::dup2(stdout, 1) >= 0
            && libc::dup2(stderr, 2) >= 0
            && libc::chdir(start.folder) == 0
        {
            libc::execvpe(*start.words, start.words, start.variables);
        }
        *start.error = *libc::__errno_location();
        libc::_exit(127)
    }
}
