//! The command that ships the game in the current folder.

mod archive;
mod game;
mod notices;
mod web;

use std::io::{self, Write};
use std::process::ExitCode;

use bb_engine::backend::report;
use clap::Parser;

/// Ships the game in the current folder. What it makes goes in target/ship, and its path is printed.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Build a folder of static files that plays in a browser
    Web {
        /// Build this example of the package, in place of its program
        #[arg(long, value_name = "NAME")]
        example: Option<String>,
    },
    /// Build a .tar.gz of the program for this platform, with its licences
    Archive,
}

fn main() -> ExitCode {
    let made = match Command::parse() {
        Command::Web { example } => web::build(example.as_deref()),
        Command::Archive => archive::build(),
    };
    match made.and_then(|path| Ok(writeln!(io::stdout(), "{path}")?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
