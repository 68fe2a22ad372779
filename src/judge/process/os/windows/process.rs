//! A process in a Job Object, which measures it and all that it starts, and can stop them all.

use super::stack::Copies;
use super::succeeded;
use crate::process::cancel::Cancel;
use crate::process::os::{ABORTED_STATUS, Exit, Streams};
use crate::process::{Limits, MIB, Program, Usage};
use std::io::{Error, Result};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetProcessTimes, OpenProcess,
    PROCESS_QUERY_LIMITED_INFORMATION,
};

/// How many of a job's processes are measured one by one.
const MOST_MEMBERS: usize = 64;
/// How long the members of a job get to disappear, once they have been told to.
const DYING_TIME: Duration = Duration::from_secs(2);

/// The handler of Ctrl-C takes no argument of ours.
static CANCEL: OnceLock<Cancel> = OnceLock::new();

// The standard library does not hand out a child's first thread, so the whole process is resumed.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Starts processes, and keeps their clock.
pub struct System {
    epoch: Instant,
    copies: Copies,
}

pub struct Process {
    child: Child,
    job: OwnedHandle,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_MEMBERS],
}

impl System {
    pub fn new(cancel: Cancel) -> Result<Self> {
        extern "system" fn on_interrupt(_event: u32) -> i32 {
            CANCEL.get().map_or(0, |cancel| {
                // A second one ends this program at once, and its jobs end with it.
                if cancel.is_raised() {
                    std::process::exit(ABORTED_STATUS);
                }
                cancel.raise();
                1
            })
        }
        CANCEL.get_or_init(|| cancel);
        // SAFETY: the handler has the right type, and the other call takes no pointer.
        unsafe {
            // Children inherit this, and then crash with no dialog.
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
            succeeded(SetConsoleCtrlHandler(Some(on_interrupt), 1))?;
        }
        Ok(Self {
            epoch: Instant::now(),
            copies: Copies::default(),
        })
    }

    pub fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    /// The program with its stack. As in `cmd`, a file here is found by its bare name.
    fn command(&self, program: &Program, limits: Limits) -> Command {
        let mut with_suffix = program.file().into_os_string();
        with_suffix.push(".exe");
        let file = [with_suffix.into(), program.file()]
            .into_iter()
            .find(|file| file.is_file());
        let mut program = program.clone();
        if let Some(file) = file.and_then(|file| std::path::absolute(file).ok()) {
            let copy = limits
                .stack_bytes()
                .and_then(|bytes| self.copies.with_stack(&file, bytes));
            program.path = copy.unwrap_or(file);
        }
        program.command()
    }

    pub fn start(&self, program: &Program, streams: Streams, limits: Limits) -> Result<Process> {
        self.start_in(new_job(limits)?, program, streams, limits)
    }

    /// Starts a program that only its stack is to limit.
    pub fn start_free(
        &self,
        program: &Program,
        streams: Streams,
        limits: Limits,
    ) -> Result<Process> {
        self.start_in(new_job(Limits::NONE)?, program, streams, limits)
    }

    fn start_in(
        &self,
        job: OwnedHandle,
        program: &Program,
        streams: Streams,
        limits: Limits,
    ) -> Result<Process> {
        let mut command = self.command(program, limits);
        command
            .stdin(streams.stdin)
            .stdout(streams.stdout)
            .stderr(streams.stderr);
        // The process stays suspended until it is in the job, so that no child of it can escape.
        let child = command
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        let process = Process { child, job };
        let handle = process.child.as_raw_handle();
        // SAFETY: both handles are open.
        unsafe {
            succeeded(AssignProcessToJobObject(
                process.job.as_raw_handle(),
                handle,
            ))?;
            if NtResumeProcess(handle) < 0 {
                return Err(Error::other("it could not be resumed"));
            }
        }
        Ok(process)
    }
}

fn new_job(limits: Limits) -> Result<OwnedHandle> {
    let mut settings = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // The first flag covers `judge` itself being killed outright.
    let flags = &mut settings.BasicLimitInformation.LimitFlags;
    *flags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // The job refuses memory only well past the limit, so that the peak shows it was passed.
    if let Some(bytes) = limits
        .memory_bytes
        .checked_mul(2)
        .and_then(|bytes| usize::try_from(bytes + 64 * MIB).ok())
    {
        *flags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
        settings.ProcessMemoryLimit = bytes;
    }
    // SAFETY: a handle that the first call returns is new and ours, and the size is the value's.
    unsafe {
        let job = CreateJobObjectW(null(), null());
        succeeded((!job.is_null()).into())?;
        let job = OwnedHandle::from_raw_handle(job);
        let (class, size) = (
            JobObjectExtendedLimitInformation,
            size_of_val(&settings) as u32,
        );
        succeeded(SetInformationJobObject(
            job.as_raw_handle(),
            class,
            (&raw const settings).cast(),
            size,
        ))?;
        Ok(job)
    }
}

impl Process {
    pub fn has_ended(&mut self) -> Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    /// The job's totals, or what its members say of themselves if that is more: Wine keeps no totals.
    pub fn measure(&self) -> Usage {
        let times: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.ask(JobObjectBasicAccountingInformation);
        let peaks: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            self.ask(JobObjectExtendedLimitInformation);
        let others: Vec<_> = self
            .members()
            .filter(|&id| id != self.child.id())
            .filter_map(open)
            .collect();
        let handles = others
            .iter()
            .map(AsRawHandle::as_raw_handle)
            .chain([self.child.as_raw_handle()]);
        let ticks = handles.clone().map(processor_ticks).sum::<u64>();
        let ticks = ticks.max((times.TotalUserTime + times.TotalKernelTime) as u64);
        let peak = handles
            .map(resident_peak)
            .fold(peaks.PeakProcessMemoryUsed, usize::max);
        Usage {
            cpu: Some(Duration::from_nanos(100 * ticks)),
            memory_bytes: (peak > 0).then_some(peak as u64),
            ..Usage::default()
        }
    }

    /// Stops the process and all that it started, and returns its CPU time and memory.
    pub fn finish(&mut self) -> Result<(Exit, Usage)> {
        let usage = self.measure();
        // SAFETY: the handle is open.
        succeeded(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        // The process is outside the job if starting it failed half-way.
        let _ = self.child.kill();
        let status = self.child.wait()?;
        let start = Instant::now();
        while self.members().next().is_some() && start.elapsed() < DYING_TIME {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok((status.into(), usage))
    }

    fn members(&self) -> impl Iterator<Item = u32> {
        let members: Members = self.ask(JobObjectBasicProcessIdList);
        members
            .ids
            .into_iter()
            .take(members.listed as usize)
            .map(|id| id as u32)
    }

    /// `T` is the plain C structure that goes with `class`. It stays zero if the call fails.
    fn ask<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        // SAFETY: zeros are valid for each such structure, and the size is the value's.
        unsafe {
            let (mut answer, size): (T, _) = (std::mem::zeroed(), size_of::<T>() as u32);
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                (&raw mut answer).cast(),
                size,
                null_mut(),
            );
            answer
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !matches!(self.child.try_wait(), Ok(Some(_))) {
            let _ = self.finish();
        }
    }
}

fn open(id: u32) -> Option<OwnedHandle> {
    // SAFETY: a handle that the call returns is new and ours.
    unsafe {
        let handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id);
        (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
    }
}

/// In units of 100 ns.
fn processor_ticks(process: HANDLE) -> u64 {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open, and each pointer is to a `FILETIME`.
    unsafe { GetProcessTimes(process, &mut created, &mut exited, &mut kernel, &mut user) };
    [kernel, user]
        .iter()
        .map(|time| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime))
        .sum()
}

fn resident_peak(process: HANDLE) -> usize {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and the size is the value's.
    unsafe { K32GetProcessMemoryInfo(process, &mut counters, size_of_val(&counters) as u32) };
    counters.PeakWorkingSetSize
}
