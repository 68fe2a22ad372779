//! A small process that starts all the others.
//!
//! Linux counts a new process's memory peak from the size of the process that started it. So
//! `judge` forks a launcher at once, while it is tiny, and may then grow without any solution being
//! charged for that. The launcher starts each program as its own sibling (`CLONE_PARENT`), so
//! `judge` waits for it and measures it like any child.
//!
//! A new process borrows the launcher's memory until it becomes the program, because a copy would
//! take a fifth of a tiny case's time. So every page that the launcher has touched counts in the
//! program's peak, and the kernel maps our code up to 2 MB at a time. That is why `judge` lays out
//! each [`Launch`] in shared memory, and why the launcher calls nothing but the C library.

use super::command::soft_limit;
use super::launch::{Launch, SharedLaunch};
use crate::process::Program;
use crate::process::os::Streams;
use libc::{c_int, c_void, pid_t};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use std::io::{Error, IoSlice, Read, Result};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;

/// For the few calls that a new process makes before it becomes the program.
const START_STACK_BYTES: usize = 1 << 20;

pub struct Launcher {
    id: pid_t,
    /// A byte, with the three streams attached, says that the launch is ready. The reply is the
    /// new process's number, and the number of the error that kept it from starting, or 0.
    socket: UnixStream,
    launch: SharedLaunch,
}

/// What the launcher and a new process share.
#[repr(C)]
struct LaunchRequest {
    /// The streams arrive as a control message, which is this header and then their numbers.
    header: libc::cmsghdr,
    streams: [c_int; 3],
    launch: *const Launch,
    error: c_int,
}

impl Launcher {
    /// The program must have only one thread so far.
    pub fn new() -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let launch = SharedLaunch::new()?;
        let mut stack = Vec::<u128>::with_capacity(START_STACK_BYTES / size_of::<u128>());
        let stack_top = stack.spare_capacity_mut().as_mut_ptr_range().end.cast();
        let (sockets, address) = ([ours.as_raw_fd(), theirs.as_raw_fd()], launch.address());
        // SAFETY: with one thread, the copy finds no lock held. It has its own copy of the stack.
        match unsafe { libc::fork() } {
            ..0 => Err(Error::last_os_error()),
            0 => unsafe { serve(sockets, address, stack_top) },
            id => Ok(Self {
                id,
                socket: ours,
                launch,
            }),
        }
    }

    pub fn spawn(
        &mut self,
        program: &Program,
        streams: Streams,
        stack: Option<u64>,
    ) -> Result<pid_t> {
        let stack = soft_limit(libc::RLIMIT_STACK as _, stack);
        self.launch
            .write(program, stack, soft_limit(libc::RLIMIT_CORE as _, Some(0)))?;

        let descriptors = [
            streams.stdin.as_fd(),
            streams.stdout.as_fd(),
            streams.stderr.as_fd(),
        ];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        attached.push(SendAncillaryMessage::ScmRights(&descriptors));
        sendmsg(
            &self.socket,
            &[IoSlice::new(&[0])],
            &mut attached,
            SendFlags::empty(),
        )?;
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

/// The launcher's whole life. It ends when `judge` closes its socket or dies.
///
/// # Safety
///
/// The process must own the sockets and the stack, and `launch` must be whole whenever a byte comes.
unsafe fn serve([judges, own]: [c_int; 2], launch: *const Launch, stack_top: *mut c_void) -> ! {
    // SAFETY: zeros are a valid value of each of these C types.
    const BLANKS: (LaunchRequest, libc::msghdr) = unsafe { std::mem::zeroed() };
    const CONTROL_BYTES: usize = size_of::<libc::cmsghdr>() + size_of::<[c_int; 3]>();
    const FLAGS: c_int = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PARENT | libc::SIGCHLD;
    // SAFETY: each pointer is to a local that outlives the call. The launcher sleeps while a new
    // process uses its memory.
    unsafe {
        libc::close(judges);
        // In a group of its own, it gets none of the terminal's signals.
        libc::setpgid(0, 0);
        loop {
            let ((mut start, mut message), mut byte) = (BLANKS, 0u8);
            let mut room = libc::iovec {
                iov_base: &raw mut byte as *mut c_void,
                iov_len: 1,
            };
            (message.msg_iov, message.msg_iovlen) = (&raw mut room, 1);
            message.msg_control = &raw mut start as *mut c_void;
            message.msg_controllen = CONTROL_BYTES as _;
            let received = libc::recvmsg(own, &mut message, libc::MSG_CMSG_CLOEXEC);
            if received != 1 || message.msg_flags & libc::MSG_CTRUNC != 0 {
                libc::_exit(0);
            }
            start.launch = launch;
            let id = libc::clone(
                become_program,
                stack_top,
                FLAGS,
                &raw mut start as *mut c_void,
            );
            let reply = [
                id,
                if id < 0 {
                    *libc::__errno_location()
                } else {
                    start.error
                },
            ];
            let [stdin, stdout, stderr] = start.streams;
            libc::close(stdin);
            libc::close(stdout);
            libc::close(stderr);
            libc::write(
                own,
                &raw const reply as *const c_void,
                const { size_of::<[c_int; 2]>() },
            );
        }
    }
}

extern "C" fn become_program(start: *mut c_void) -> c_int {
    // SAFETY: the pointer is to the sleeping launcher's `LaunchRequest`, and `judge` leaves the launch
    // alone until it has the reply.
    unsafe {
        let start = &mut *(start as *mut LaunchRequest);
        let launch = &*start.launch;
        libc::setrlimit(libc::RLIMIT_STACK, &launch.stack);
        libc::setrlimit(libc::RLIMIT_CORE, &launch.core);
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
            && libc::chdir(launch.folder) == 0
        {
            libc::execvpe(*launch.words, launch.words, launch.variables);
        }
        start.error = *libc::__errno_location();
        libc::_exit(127)
    }
}
