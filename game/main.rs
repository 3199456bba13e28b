//! The `hbf` command.

fn main() -> std::process::ExitCode {
    hbf::cli::main()
}
