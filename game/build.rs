//! Rebuilds the game when a file that it embeds changes.

fn main() {
    for folder in ["assets/sheets", "assets/themes", "assets/sounds", "assets/music", "maps"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
