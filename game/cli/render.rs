//! `hbf render`.

use std::path::PathBuf;

use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::files::{FileError, Folder};
use bb_engine::tiled::{Art, Map};
use bb_engine::time::Ticks;

use super::{MAP, Problem, output};
use crate::view;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = MAP)]
    map: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    /// Take any orthogonal Tiled map, and draw what Tiled would on a clear background
    #[arg(long)]
    plain: bool,
}

pub fn run(args: &Args) -> Result<(), Problem> {
    let mut list = view::draw_list();
    if args.plain {
        draw_plain(args, &mut list)?;
    } else {
        let level = super::open(&args.map)?;
        output::check(&args.output, &level, &[])?;
        list = view::draw_list_for(&level);
        view::draw_whole(&level, &mut list)?;
    }
    if let Some(error) = list.sheets.take_errors().into_iter().next() {
        return Err(error.into());
    }
    Ok(list.save_png(&args.output)?)
}

fn draw_plain(args: &Args, list: &mut DrawList) -> Result<(), FileError> {
    let files = Folder::default();
    let map = Map::load(&files, &args.map)?;
    output::check_apart_from(&args.output, map.sources.iter().map(AsRef::as_ref))?;
    let canvas = map.canvas();
    let too_large = |why| map.origin.error(format!("the map is too large for one picture: {why}"));
    list.resize(canvas.size()).map_err(too_large)?;
    let art = Art::new(&map, &files, &mut list.sheets)?;
    list.begin(canvas.min(), Colour::CLEAR);
    art.draw_flat(&mut list.world(Depth(0)), Ticks::ZERO);
    Ok(())
}
