//! The games and the workbench's page are built into the binary, so a change to them must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=src/serve/page");
}
