//! A folder of static files that plays in a browser.

use std::fs;

use anyhow::{Context, Result};
use bb_engine::files::write;
use cargo_metadata::camino::Utf8PathBuf;

use crate::game::Game;
use crate::notices;

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: [&str; 8] = [
    "index.html",
    "clipboard.js",
    "files.js",
    "input.js",
    "pads.js",
    "page.js",
    "sound.js",
    "touch.js",
];
/// A page is downloaded before it is played, so it is built for size: the engine and the game as far
/// as that costs little speed, and all else at any cost.
const OPTIONS: [&str; 5] = [
    "--config=profile.release.opt-level='z'",
    "--config=profile.release.lto=true",
    "--config=profile.release.codegen-units=1",
    "--config=profile.release.panic='abort'",
    "--config=profile.release.strip=true",
];

pub fn build(example: Option<&str>) -> Result<Utf8PathBuf> {
    let game = Game::here(TARGET)?;
    // Each script is taken from the crate whose code it answers, so the two always match.
    let (engine, miniquad) = (game.source_of("bb-engine")?, game.source_of("miniquad")?);
    let fast = ["bb-engine", game.package.name.as_str()]
        .map(|name| format!("--config=profile.release.package.'{name}'.opt-level='s'"));
    let options = [&["--target", TARGET, &fast[0], &fast[1]][..], &OPTIONS].concat();
    let mut files =
        vec![(miniquad.join("js/gl.js"), "gl.js"), (game.build(example, &options)?, "game.wasm")];
    files.extend(PAGE.map(|name| (engine.join("web").join(name), name)));
    let licences = notices::licences_of(&game.package)?;
    files.extend(licences.iter().filter_map(|file| Some((file.clone(), file.file_name()?))));

    let site = game.out().join(example.map_or("web".into(), |name| format!("web-{name}")));
    for (file, name) in files {
        write(site.join(name), fs::read(&file).with_context(|| format!("cannot read {file}"))?)?;
    }
    write(site.join(notices::FILE), notices::text(&game)?)?;
    Ok(site)
}
