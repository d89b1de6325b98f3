//! Resource limits, and a seccomp filter that allows only computing and the pipes already open.

#![allow(unsafe_code)]

use std::{collections::BTreeMap, io};

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

const ALLOWED: &[libc::c_long] = &[
    libc::SYS_read,
    libc::SYS_write,
    libc::SYS_writev,
    libc::SYS_close,
    libc::SYS_brk,
    libc::SYS_mmap,
    libc::SYS_mremap,
    libc::SYS_munmap,
    libc::SYS_mprotect,
    libc::SYS_madvise,
    libc::SYS_futex,
    libc::SYS_set_robust_list,
    libc::SYS_rseq,
    libc::SYS_sched_yield,
    libc::SYS_sched_getaffinity,
    libc::SYS_gettid,
    libc::SYS_getpid,
    libc::SYS_getrandom,
    libc::SYS_clock_gettime,
    libc::SYS_gettimeofday,
    libc::SYS_clock_nanosleep,
    libc::SYS_nanosleep,
    libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigreturn,
    libc::SYS_sigaltstack,
    libc::SYS_restart_syscall,
    libc::SYS_exit,
    libc::SYS_exit_group,
    // Polars' threads wait on an event loop.
    libc::SYS_epoll_create1,
    libc::SYS_epoll_ctl,
    libc::SYS_epoll_pwait,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_epoll_wait,
    libc::SYS_eventfd2,
];

pub fn enter(memory_bytes: u64) -> io::Result<()> {
    for (resource, most) in [(libc::RLIMIT_DATA, memory_bytes), (libc::RLIMIT_CORE, 0)] {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: `limit` is a valid place for the call to fill.
        checked(unsafe { libc::getrlimit(resource, &raw mut limit) })?;
        limit.rlim_max = limit.rlim_max.min(most);
        limit.rlim_cur = limit.rlim_max;
        // SAFETY: the call only reads `limit`.
        checked(unsafe { libc::setrlimit(resource, &raw const limit) })?;
    }
    // SAFETY: this option takes a signal's number and no pointer.
    checked(unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) })?;
    seccompiler::apply_filter(&filter().map_err(io::Error::other)?).map_err(io::Error::other)
}

fn checked(result: libc::c_int) -> io::Result<()> {
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn filter() -> Result<BpfProgram, BackendError> {
    let only = |argument, test, value: libc::c_int| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?])
    };
    let mut rules: BTreeMap<_, _> = ALLOWED.iter().map(|call| (*call, Vec::new())).collect();
    let thread = libc::CLONE_THREAD;
    rules.insert(libc::SYS_clone, vec![only(0, SeccompCmpOp::MaskedEq(thread as u64), thread)?]);
    rules.insert(libc::SYS_tgkill, vec![only(0, SeccompCmpOp::Eq, std::process::id() as libc::c_int)?]);
    rules.insert(libc::SYS_fcntl, vec![only(1, SeccompCmpOp::Eq, libc::F_DUPFD_CLOEXEC)?]);
    // The event loop wakes itself through a pair of streams, which can be connected to nothing else.
    rules.insert(libc::SYS_socketpair, vec![only(1, SeccompCmpOp::MaskedEq(0xf), libc::SOCK_STREAM)?]);
    // "No such call" makes the C library fall back from `clone3`, whose flags a filter cannot see, to `clone`.
    let refuse = SeccompAction::Errno(libc::ENOSYS as u32);
    SeccompFilter::new(rules, refuse, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?.try_into()
}

#[cfg(test)]
mod tests {
    use std::{fs, net, os::unix::net::UnixStream, process::Command, thread};

    use super::*;

    #[test]
    fn the_filter_refuses_files_sockets_and_programs_but_allows_threads() {
        let folder = tempfile::tempdir().unwrap();
        let (secret, made, socket) = (folder.path().join("a"), folder.path().join("b"), folder.path().join("c"));
        fs::write(&secret, "secret").unwrap();
        let server = net::TcpListener::bind("127.0.0.1:0").unwrap();
        let address = server.local_addr().unwrap();
        let _local = std::os::unix::net::UnixListener::bind(&socket).unwrap();
        let attempts = || {
            [
                fs::read(&secret).is_ok(),
                fs::write(&made, "x").is_ok(),
                net::TcpStream::connect(address).is_ok(),
                net::UdpSocket::bind("127.0.0.1:0").is_ok(),
                UnixStream::connect(&socket).is_ok(),
                Command::new("true").status().is_ok(),
            ]
        };
        // A filter binds only the thread that installs it, and its offspring.
        let confined = thread::scope(|scope| {
            let confined = scope.spawn(|| {
                seccompiler::apply_filter(&filter().unwrap()).unwrap();
                assert_eq!(thread::spawn(|| 6 * 7).join().unwrap(), 42);
                attempts()
            });
            confined.join().unwrap()
        });
        assert_eq!(confined, [false; 6]);
        assert!(!made.exists());
        assert_eq!(attempts(), [true; 6]);
    }
}
