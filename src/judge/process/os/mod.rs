//! All that differs between operating systems.

#[cfg(not(unix))]
mod portable;
#[cfg(not(unix))]
pub use portable::Process;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::Process;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
use linux as kernel;

/// Other Unixes watch a process by polling, see no memory until it ends, and stop only its group.
#[cfg(all(unix, not(target_os = "linux")))]
mod kernel {
    pub struct Watch;

    pub fn prepare_child() {}

    impl Watch {
        pub fn spawn(command: &mut std::process::Command) -> std::io::Result<(libc::pid_t, Self)> {
            Ok((command.spawn()?.id() as libc::pid_t, Self))
        }

        pub fn sleep(&self, most: std::time::Duration) {
            std::thread::sleep(most.min(super::POLL));
        }

        pub fn peak_memory(&self) -> Option<u64> {
            None
        }

        pub fn sweep(&self) {}
    }
}

/// The pause between looks at a process, where the system cannot announce its end.
const POLL: std::time::Duration = std::time::Duration::from_micros(500);

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Status(i32),
    #[cfg(unix)]
    Signal(i32),
}

impl std::fmt::Display for Exit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Status(status) => write!(formatter, "exit status {status}"),
            #[cfg(unix)]
            Self::Signal(signal) => {
                use std::os::unix::process::ExitStatusExt;
                // The standard library knows the signals' names.
                let status = std::process::ExitStatus::from_raw(signal).to_string();
                write!(formatter, "killed by {}", status.replace(':', ""))
            }
        }
    }
}
