//! Turns one mutant on, or records which tests reach each.
//!
//! Woven code calls this crate, so that code itself needs neither `std` nor `unsafe`.

use std::cell::Cell;
use std::ffi::{c_void, OsString};
use std::fs::{File, OpenOptions};
use std::io::{self, IoSlice, Write};
use std::os::raw::{c_int, c_long};
use std::os::unix::io::AsRawFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic, ptr, thread};

/// Holds the active mutant's number, or the file to trace to.
const VARIABLE: &str = env!("ASSAY_VARIABLE");
/// Where a process traces to when no mutant can be turned on in it.
const STRAY: &str = env!("ASSAY_STRAY");
/// A trace starts with a byte for each mutant. Lines of a number and a thread's name follow.
const CAPACITY: usize = 1 << 16;

static STARTED: AtomicBool = AtomicBool::new(false);
// These are written once, while the program loads. A `const fn` can use no atomic.
static mut ACTIVE: Option<usize> = None;
static mut REACHED: *mut u8 = ptr::null_mut();
static mut TRACE: &str = "";

#[used]
#[cfg_attr(target_vendor = "apple", link_section = "__DATA,__mod_init_func")]
#[cfg_attr(not(target_vendor = "apple"), link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = start;

extern "C" {
    fn mmap(at: *mut c_void, size: usize, protection: c_int, flags: c_int, file: c_int, offset: c_long) -> *mut c_void;
}

thread_local! {
    static RECORDED: [Cell<u8>; CAPACITY / 8] = const { [UNSET; CAPACITY / 8] };
}
#[allow(clippy::declare_interior_mutable_const)]
const UNSET: Cell<u8> = Cell::new(0);

/// Reports whether this mutant is the active one.
pub fn on(id: usize) -> bool {
    // Another initialiser may come before ours.
    if !STARTED.load(Ordering::Relaxed) {
        start();
    }
    unsafe {
        if !REACHED.is_null() {
            record(id);
        }
        ACTIVE == Some(id)
    }
}

/// Asks about a mutant if its value differs from the original's, so that a trace records it.
pub fn gauge(original: bool, id: usize, variant: impl FnOnce() -> bool) -> bool {
    if panic::catch_unwind(panic::AssertUnwindSafe(variant)).ok() != Some(original) {
        on(id);
    }
    original
}

/// Is `on` for a `const fn`. It cannot tell threads apart, and the compiler refuses to evaluate it.
#[cfg(statics_in_const)]
pub const fn on_const(id: usize) -> bool {
    unsafe {
        if !REACHED.is_null() {
            *REACHED.add(id) = 1;
        }
        match ACTIVE {
            Some(active) => active == id,
            None => panic!("the switch has not started"),
        }
    }
}

extern "C" fn start() {
    if STARTED.swap(true, Ordering::Relaxed) {
        return;
    }
    // A test may start a process with an environment of its own making, and what a build computes is kept.
    let setting = env::var(VARIABLE).ok().filter(|_| !is_build()).unwrap_or_else(|| STRAY.to_owned());
    let number = setting.parse();
    unsafe { ACTIVE = Some(*number.as_ref().unwrap_or(&CAPACITY)) };
    if number.is_err() {
        match OpenOptions::new().read(true).write(true).open(&setting).and_then(map) {
            Ok(reached) => unsafe { (TRACE, REACHED) = (Box::leak(setting.into_boxed_str()), reached) },
            // Only the first copy may write there, and its trace is enough.
            Err(_) if setting == STRAY => {}
            Err(cause) => panic!("cannot trace to {setting}: {cause}"),
        }
    }
}

fn is_build() -> bool {
    let name: OsString = env::current_exe().unwrap_or_default().file_name().unwrap_or_default().into();
    name == "rustc" || name == "rustdoc" || name.to_string_lossy().starts_with("build-script-")
}

/// Shares the file's bytes, so that they outlast a process that aborts or is killed.
fn map(file: File) -> io::Result<*mut u8> {
    const READ_AND_WRITE: c_int = 3;
    const SHARED: c_int = 1;
    match unsafe { mmap(ptr::null_mut(), CAPACITY, READ_AND_WRITE, SHARED, file.as_raw_fd(), 0) } {
        failed if failed as isize == -1 => Err(io::Error::last_os_error()),
        mapped => Ok(mapped.cast()),
    }
}

/// Names the thread, once: libtest calls each after its test. It keeps off the heap, whose use a test may count.
unsafe fn record(id: usize) {
    let bit = 1 << (id % 8);
    if RECORDED.with(|all| all[id / 8].replace(all[id / 8].get() | bit)) & bit != 0 {
        return;
    }
    *REACHED.add(id) = 1;
    let (mut number, thread) = ([0; 6], thread::current());
    let _ = write!(&mut number[..], "{id:05} ");
    let line = [&number, thread.name().unwrap_or("").as_bytes(), b"\n"].map(IoSlice::new);
    let _ = OpenOptions::new().append(true).open(TRACE).and_then(|mut file| file.write_vectored(&line));
}
