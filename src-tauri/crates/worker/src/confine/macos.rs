//! The system's sandbox. macOS enforces no limit on memory, so the host watches that.

#![allow(unsafe_code)]

use std::{
    ffi::{CStr, c_char, c_int},
    io,
    os::unix::process::parent_id,
    ptr, thread,
    time::Duration,
};

const PROFILE: &CStr = c"(version 1) (deny default) (allow sysctl-read)";

unsafe extern "C" {
    fn sandbox_init(profile: *const c_char, flags: u64, error: *mut *mut c_char) -> c_int;
}

pub fn enter(_memory_bytes: u64) -> io::Result<()> {
    let mut error = ptr::null_mut();
    // SAFETY: the profile is a C string, and `error` is a valid place for the call to fill.
    if unsafe { sandbox_init(PROFILE.as_ptr(), 0, &raw mut error) } != 0 {
        return Err(io::Error::other("the system refused the sandbox profile"));
    }
    // No signal tells a child here that its parent has died.
    let host = parent_id();
    thread::spawn(move || {
        while parent_id() == host {
            thread::sleep(Duration::from_millis(200));
        }
        std::process::exit(1);
    });
    Ok(())
}
