//! On Windows, a program that has a file open keeps others from it. Virus scanners, indexers and cloud folders
//! do so for a moment after each save.

use std::io;
use std::time::Duration;

/// The pauses between tries, which come to a little over a second.
const PAUSES_MS: [u64; 8] = [5, 10, 20, 40, 80, 160, 320, 640];

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;

/// Tries to open or remove a file, and again while it is busy.
pub fn retry<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry_on(&[SHARING_VIOLATION, LOCK_VIOLATION], attempt)
}

/// The same for replacing a file that may be written. Windows then says only that access is denied.
pub fn retry_replacing<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry_on(&[ACCESS_DENIED, SHARING_VIOLATION, LOCK_VIOLATION], attempt)
}

fn retry_on<T>(codes: &[i32], mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_busy =
        |error: &io::Error| cfg!(windows) && error.raw_os_error().is_some_and(|it| codes.contains(&it));
    let mut pauses = PAUSES_MS.into_iter();
    loop {
        match attempt() {
            Err(error) if is_busy(&error) => {
                let pause = pauses.next().ok_or(io::ErrorKind::ResourceBusy)?;
                std::thread::sleep(Duration::from_millis(pause));
            }
            outcome => return outcome,
        }
    }
}
