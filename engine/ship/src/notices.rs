//! The licences that must go with a program.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::Result;
use cargo_metadata::Package;
use cargo_metadata::camino::Utf8PathBuf;

use crate::game::{Game, folder_of};

pub const FILE: &str = "THIRD-PARTY.txt";

/// The files in a package's own folder that hold its terms.
pub fn licences_of(package: &Package) -> Result<Vec<Utf8PathBuf>> {
    let mut files = Vec::new();
    for entry in folder_of(package).read_dir_utf8()? {
        let entry = entry?;
        let name = entry.file_name().to_ascii_uppercase();
        let starts = ["LICEN", "UNLICEN", "COPYING", "COPYRIGHT", "NOTICE"];
        if starts.iter().any(|start| name.starts_with(start)) && entry.path().is_file() {
            files.push(entry.into_path());
        }
    }
    files.sort();
    Ok(files)
}

/// Each crate in the game with its terms, and then each distinct licence text once.
pub fn text(game: &Game) -> Result<String> {
    let mut text = format!("{} is built with these Rust crates.\n\n", game.package.name);
    let mut users = BTreeMap::<String, Vec<&str>>::new();
    for package in game.linked().into_iter().filter(|package| package.id != game.package.id) {
        let [terms, home] = [&package.license, &package.repository].map(Option::as_deref);
        let (terms, home) = (terms.unwrap_or("see below"), home.unwrap_or_default());
        writeln!(text, "{} {} ({terms}) {home}", package.name, package.version)?;
        for file in licences_of(package)? {
            let licence = String::from_utf8_lossy(&fs::read(file)?).trim().to_owned();
            users.entry(licence).or_default().push(&package.name);
        }
    }
    for (licence, users) in users {
        writeln!(text, "\n======== {}\n\n{licence}", users.join(", "))?;
    }
    Ok(text)
}
