//! Tells Cargo what is built into the binary, and the linker how much stack it needs.

use std::env;

/// What the main thread has on Linux and macOS. Windows would give it 1 MiB.
const STACK: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=src/serve/page");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc");
        println!("cargo::rustc-link-arg-bins={}{STACK}", if is_msvc { "/STACK:" } else { "-Wl,--stack," });
    }
}
