//! What is done with a sheet, whichever reader it came through.

use bb_engine::draw::{Colour, Depth, DrawList, Picture, Pose, TileArt};
use bb_engine::files::Memory;
use bb_engine::geom::{Dir, IVec2, Rect, ivec2, vec2};
use bb_engine::sheets::{AnimationOptimizer, Flips};
use bb_engine::time::Ticks;

use crate::faults::assert_placed;

/// The picture beside a JSON or a grid.
pub const IMAGE: &[u8] = include_bytes!("../../../assets/sheets/bat.png");
const VIEW: IVec2 = ivec2(24, 24);
const MOST_FRAMES: usize = 3;

/// Reads the sheet `a`, plays its tags, draws frames in several poses, and reloads it.
pub fn play(files: &Memory) {
    let mut sheets = AnimationOptimizer::new(files.clone(), "");
    let sheet = sheets.get("a");
    let (count, faults) = (sheets.frame_count(sheet), sheets.take_errors());
    assert_eq!(faults.len(), usize::from(count == 0), "it has frames or one fault: {faults:?}");
    if let Some(fault) = faults.first() {
        return assert_placed(fault, files);
    }

    let frames = Vec::from_iter((0..count).map(|index| sheets.frame(sheet, index)));
    for name in sheets.tags(sheet) {
        let animation = sheets.find_animation(sheet, name).unwrap();
        let (own, Ticks(length)) = (&frames[sheets.frames(animation)], sheets.length(animation));
        for age in [0, 1, length / 2, length - 1, length, u32::MAX] {
            assert!(own.contains(&sheets.play(animation, Ticks(age))), "it strays at age {age}");
        }
        TileArt::playing(&sheets, animation);
    }
    for key in sheets.slices(sheet).iter().filter_map(|slice| slice.at(count - 1)) {
        assert!(key.frame < count && !key.bounds.is_empty());
    }

    let mut list = DrawList::new(VIEW, sheets).unwrap();
    list.begin(IVec2::ZERO, Colour::BLACK);
    frames.iter().rev().take(MOST_FRAMES).for_each(|&frame| draw(frame, &mut list));
    list.to_image();
    list.sheets.take_errors().iter().for_each(|fault| assert_placed(fault, files));
    list.sheets.reload();
    assert_eq!(list.sheets.frame(sheet, 0), frames[0]);
}

fn draw(frame: Picture, list: &mut DrawList) {
    let (mut pen, body) = (list.world(Depth(0)), Rect::new(6, 6, 11, 14));
    let pose = Pose::standing(frame, body, Dir::Down);
    pen.sprite(pose);
    pen.sprite(Pose::standing(frame, body, Dir::Left).mirrored(true));
    pen.sprite(pose.scaled(vec2(1.3, 0.7)).rotated(0.5, vec2(0.0, -7.0)));
    pen.sprite(pose.swayed(&|height| height.clamp(0, 16) / 4));
    pen.picture(frame.part(body).flipped(Flips::turned(1)), IVec2::ZERO);
}
