//! Gathers the maps that the game embeds, and rebuilds it when a file that it embeds changes.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    for folder in ["sheets", "themes", "sounds", "music", "music-web"] {
        println!("cargo::rerun-if-changed=assets/{folder}");
    }
    println!("cargo::rerun-if-changed=maps");
    let embedded = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("maps");
    if embedded.exists() {
        fs::remove_dir_all(&embedded)?;
    }
    copy("maps".as_ref(), &embedded)
}

/// Copies a folder, but for the other packs in it, which would only make the download larger.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let (path, to) = entry.map(|entry| (entry.path(), to.join(entry.file_name())))?;
        if !path.is_dir() {
            fs::write(to, fs::read(path)?)?;
        } else if !path.join("pack.toml").exists() {
            copy(&path, &to)?;
        }
    }
    Ok(())
}
