//! The program for this platform in one file, with what goes beside it.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result};
use bb_engine::files;
use cargo_metadata::Package;
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Deserialize;

use crate::game::Game;
use crate::notices;

/// The `[package.metadata.ship]` table.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    /// Files and folders of the package that go in the archive too.
    include: Vec<Utf8PathBuf>,
}

fn settings(package: &Package) -> Result<Settings> {
    let settings = Option::deserialize(&package.metadata["ship"]);
    let manifest = &package.manifest_path;
    Ok(settings
        .with_context(|| format!("{manifest}: [package.metadata.ship]"))?
        .unwrap_or_default())
}

pub fn build() -> Result<Utf8PathBuf> {
    let game = Game::here("host-tuple")?;
    let (included, program) = (settings(&game.package)?.include, game.build(None, &[])?);
    let name = format!("{}-{}-{ARCH}-{OS}", game.package.name, game.package.version);
    let (inside, file) = (Utf8Path::new(&name), game.out().join(format!("{name}.tar.gz")));
    let third_party = game.out().join(notices::FILE);
    files::write(&third_party, notices::text(&game)?)?;

    // In memory, so that a failure leaves no archive that lacks a file.
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    tar.mode(tar::HeaderMode::Deterministic);
    for loose in notices::licences_of(&game.package)?.iter().chain([&program, &third_party]) {
        tar.append_path_with_name(loose, inside.join(loose.file_name().unwrap_or_default()))?;
    }
    for path in included {
        let (from, to) = (game.folder().join(&path), inside.join(&path));
        let added = match from.is_dir() {
            true => tar.append_dir_all(to, &from),
            false => tar.append_path_with_name(&from, to),
        };
        added.with_context(|| format!("cannot add {from}"))?;
    }
    files::write(&file, tar.into_inner()?.finish()?)?;
    Ok(file)
}
