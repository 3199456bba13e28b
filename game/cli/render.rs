//! `hbf render`.

use std::path::PathBuf;

use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::files::FileError;
use bb_engine::tiled::{Art, Map};
use bb_engine::time::Ticks;

use super::output::{Content, Outputs};
use super::{MAP, Problem};
use crate::authoring;
use crate::level::Level;
use crate::view::{self, Overview};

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
    /// Replace a file that is not a picture
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<(), Problem> {
    if args.plain {
        return run_plain(args);
    }
    let level = super::open(&args.map)?;
    let mut outputs = Outputs::new(args.force).reading_level(&args.map, &level);
    let output = outputs.claim(&args.output, Content::Picture)?;
    let mut list = view::draw_list_for(&level);
    let overview = Overview::new(&level, &mut list)?;
    output.draw(&mut list, |list, out| overview.write_png(list, out, |_| {}))
}

fn run_plain(args: &Args) -> Result<(), Problem> {
    let (files, file) = Level::locate(&args.map)?;
    if authoring::ends_in(&file, "txt") {
        files.bytes(&file)?;
        let cause = "--plain draws a Tiled map, and this is a sketch; leave --plain out";
        return Err(FileError::whole(file, cause).into());
    }
    let map = Map::load(&*files, &file)?;
    let on_disk = map.sources.iter().filter(|_| file == args.map);
    let output = Outputs::new(args.force).reading(on_disk).claim(&args.output, Content::Picture)?;
    let (mut list, canvas) = (view::draw_list(), map.canvas());
    let too_large = |why| map.origin.error(format!("the map is too large for one picture: {why}"));
    list.resize(canvas.size()).map_err(too_large)?;
    let art = Art::new(&map, &*files, &mut list.sheets)?;
    let draw = |list: &mut DrawList| art.draw_flat(&mut list.world(Depth(0)), Ticks::ZERO);
    output.draw(&mut list, |list, out| list.write_png_of(canvas, Colour::CLEAR, out, draw))
}
