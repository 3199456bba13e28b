//! `hbf render`.

use std::path::{Path, PathBuf};

use bb_engine::backend::report;
use bb_engine::draw::{Colour, Depth, DrawList, SizeError};
use bb_engine::files::{FileError, Files};
use bb_engine::geom::{IVec2, Rect, ivec2};
use bb_engine::limits;
use bb_engine::tiled::{self, Art, Editor, Piece};
use bb_engine::time::Ticks;

use super::output::{Content, Outputs};
use super::{Map, Problem};
use crate::authoring;
use crate::level::Level;
use crate::view::{self, Overview};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: Map,
    /// The picture to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    /// Take any Tiled map or world, or an LDtk level's tiles, and draw them as the editor would
    #[arg(long)]
    plain: bool,
    /// Replace a file that is not a picture
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    if args.plain {
        return run_plain(args);
    }
    let level = super::open(&args.map)?;
    let mut outputs = Outputs::new(args.force).reading_level(&args.map.path, &level);
    let output = outputs.claim(&args.output, Content::Picture)?;
    let mut list = view::draw_list_for(&level);
    let overview = Overview::new(&level, &mut list)?;
    output.draw(&mut list, |list, out| overview.write_png(list, out, |_| {}))
}

fn run_plain(args: &Args) -> Result<(), Problem> {
    let (files, file) = Level::locate(&args.map.path)?;
    if authoring::ends_in(&file, "txt") {
        files.bytes(&file)?;
        let cause =
            "--plain draws a Tiled map or an LDtk level, and this is a sketch; leave --plain out";
        return Err(FileError::whole(file, cause).into());
    }
    let maps = maps(&*files, &file, args.map.level.as_deref())?;
    let on_disk = maps.iter().flat_map(|(map, _)| &map.sources).filter(|_| file == args.map.path);
    let output = Outputs::new(args.force).reading(on_disk).claim(&args.output, Content::Picture)?;
    let canvas = maps.iter().map(|(map, at)| map.canvas().moved(*at)).reduce(Rect::union);
    let (mut list, canvas) = (view::draw_list(), canvas.unwrap_or_default());
    list.resize(canvas.size()).map_err(|why| too_large(&maps[0].0, &file, why))?;
    let mut arts = Vec::new();
    for (map, at) in &maps {
        map.warnings.iter().for_each(report);
        let art = Art::picking(map, &*files, &mut list.sheets, |_, piece| match piece {
            Piece::Tile(tile) => tile.has_picture(),
            Piece::Object(_) | Piece::Image => map.editor == Editor::Tiled,
        });
        arts.push(art?.at(*at));
    }
    let draw = |list: &mut DrawList| {
        arts.iter().for_each(|art| art.draw_flat(&mut list.world(Depth(0)), Ticks::ZERO));
    };
    output.draw(&mut list, |list, out| list.write_png_of(canvas, Colour::CLEAR, out, draw))
}

/// All the maps of a Tiled world, or else one. Each comes with the pixel of its top left corner.
fn maps(
    files: &dyn Files,
    file: &Path,
    name: Option<&str>,
) -> Result<Vec<(tiled::Map, IVec2)>, FileError> {
    let world = tiled::World::load(files, file)?;
    if name.is_some() || !world.is_of_files() || world.places().is_empty() {
        let index = name.map_or(Ok(0), |name| world.find(name))?;
        return Ok(vec![(world.map(files, index)?, IVec2::ZERO)]);
    }
    let mut cells = 0;
    let maps = world.places().iter().enumerate().map(|(index, place)| {
        let map = world.map(files, index)?;
        cells += u64::from(map.cols) * u64::from(map.rows) * map.layers.len() as u64;
        if cells > limits::MAP_CELLS {
            let cause = format!("the world is over the limit of {} cells", limits::MAP_CELLS);
            return Err(place.origin.error(cause + "; draw one map of it with --level"));
        }
        let corner = ivec2(map.first_cell.col, map.first_cell.row) * map.tile_size;
        Ok((map, place.position + corner))
    });
    maps.collect()
}

fn too_large(first: &tiled::Map, file: &Path, why: SizeError) -> FileError {
    let line = if *first.origin.file == *file { first.origin.line } else { 1 };
    FileError::at(file, line, format!("the map is too large for one picture: {why}"))
}
