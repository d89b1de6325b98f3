//! Giving up files, the network and other programs, for good.
//!
//! QuickJS and our build of Polars have no way to reach any of these. This holds even if one of them has a flaw.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;

#[cfg(target_os = "linux")]
pub use linux::enter;
#[cfg(target_os = "macos")]
pub use macos::enter;

/// On Windows the host puts the worker in a job, which limits its memory and lets it start no program.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn enter(_memory_bytes: u64) -> std::io::Result<()> {
    Ok(())
}
