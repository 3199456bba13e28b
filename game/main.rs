//! The `hbf` command.

#[cfg(not(target_family = "wasm"))]
use hbf::cli as front;
#[cfg(target_family = "wasm")]
use hbf::page as front;

fn main() -> std::process::ExitCode {
    front::main()
}
