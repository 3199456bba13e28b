//! Puts the files of a map, a world or an LDtk project through the engine and the game.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::files::{FileError, Files, Memory};
use bb_engine::geom::{IVec2, ivec2};
use bb_engine::tiled::{self, Art, Map, World};
use bb_engine::time::Ticks;
use hbf::assets::MAPS;

use crate::faults::assert_placed;
use crate::levels;

/// A few bytes can declare 16 million cells, which rightly take seconds. A map of more than this is
/// only loaded.
const MOST_PLAYED: u64 = 20_000;
const VIEW: IVec2 = ivec2(48, 32);

/// The input's files, laid over `maps/` for its tilesets and images. Only its own are listed.
struct Kit(Memory);

impl Files for Kit {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        self.0.open(path).or_else(|_| MAPS.open(path))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.list(folder)
    }
}

/// `bytes` are the texts of these files, with a form feed between each and the next. The first is opened.
pub fn exercise(names: &[&str], bytes: &[u8]) {
    let texts = names.iter().zip(bytes.split(|&byte| byte == b'\x0c'));
    let files = Kit(texts.fold(Memory::default(), |files, (name, text)| files.with(name, text)));
    let world = match World::load(&files, names[0]) {
        Ok(world) => world,
        Err(fault) => return assert_placed(&fault, &files),
    };
    let mut any_loads = false;
    for index in 0..world.places().len() {
        match world.map_with_broken_references(&files, index) {
            Err(fault) => assert_placed(&fault, &files),
            Ok((map, _)) if is_large(&map) => return,
            Ok((map, broken)) => {
                any_loads = true;
                let faults = [broken, map.warnings.clone(), in_the_engine(&map, &files)].concat();
                faults.iter().for_each(|fault| assert_placed(fault, &files));
            }
        }
    }
    if any_loads {
        levels::exercise(Arc::new(files), names[0].as_ref());
    }
}

fn is_large(map: &Map) -> bool {
    u64::from(map.cols.max(1)) * u64::from(map.rows.max(1)) > MOST_PLAYED
}

/// Makes its terrain and lists a frame of it at its own tile size. Gives the faults and warnings.
fn in_the_engine(map: &Map, files: &dyn Files) -> Vec<FileError> {
    let collision = map.collision(&mut tiled::terrain, &tiled::terrain_class);
    let mut faults = collision.map_or_else(|fault| vec![fault], |it| it.warnings);
    let mut list = DrawList::new(VIEW, Default::default()).expect("the view is small");
    list.begin(IVec2::ZERO, Colour::BLACK);
    match Art::new(map, files, &mut list.sheets) {
        Ok(art) => art.draw(&mut list.world(Depth(0)), Ticks(7)),
        Err(fault) => faults.push(fault),
    }
    faults
}
