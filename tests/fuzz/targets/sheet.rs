//! A sheet's JSON is read, its tags are played, and its frames are drawn in several poses.

#![no_main]

use bb_engine::draw::{Colour, Depth, DrawList, Picture, Pose, TileArt};
use bb_engine::files::Memory;
use bb_engine::geom::{Dir, IVec2, Rect, ivec2, vec2};
use bb_engine::sheets::{AnimationOptimizer, Flips};
use bb_engine::time::Ticks;
use hbf_fuzz::faults::assert_placed;
use hbf_fuzz::mutate;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const IMAGE: &[u8] = include_bytes!("../../../assets/sheets/bat.png");
const VIEW: IVec2 = ivec2(24, 24);
const MOST_FRAMES: usize = 3;

fuzz_target!(|bytes: &[u8]| {
    let files = Memory::default().with("a.json", bytes).with("a.png", IMAGE);
    let mut sheets = AnimationOptimizer::new(files.clone(), "");
    let sheet = sheets.get("a");
    let (count, faults) = (sheets.frame_count(sheet), sheets.take_errors());
    assert_eq!(faults.len(), usize::from(count == 0), "it has frames or one fault: {faults:?}");
    if let Some(fault) = faults.first() {
        return assert_placed(fault, &files);
    }

    let frames = Vec::from_iter((0..count).map(|index| sheets.frame(sheet, index)));
    // A sheet does not list its tags, so each string that follows a key `name` is tried.
    let text = String::from_utf8_lossy(bytes);
    let pieces = Vec::from_iter(text.split('"'));
    let names =
        pieces.array_windows().filter_map(|[key, _, name]| (*key == "name").then_some(name));
    for animation in names.filter_map(|name| sheets.find_animation(sheet, name)) {
        let (own, Ticks(length)) = (&frames[sheets.frames(animation)], sheets.length(animation));
        for age in [0, 1, length / 2, length - 1, length, u32::MAX] {
            assert!(own.contains(&sheets.play(animation, Ticks(age))), "it strays at age {age}");
        }
        TileArt::playing(&sheets, animation);
    }

    let mut list = DrawList::new(VIEW, sheets).unwrap();
    list.begin(IVec2::ZERO, Colour::BLACK);
    frames.iter().take(MOST_FRAMES).for_each(|&frame| draw(frame, &mut list));
    list.to_image();
    list.sheets.take_errors().iter().for_each(|fault| assert_placed(fault, &files));
});

fn draw(frame: Picture, list: &mut DrawList) {
    let (mut pen, body) = (list.world(Depth(0)), Rect::new(6, 6, 11, 14));
    let pose = Pose::standing(frame, body, Dir::Down);
    pen.sprite(pose);
    pen.sprite(Pose::standing(frame, body, Dir::Left).mirrored(true));
    pen.sprite(pose.scaled(vec2(1.3, 0.7)).rotated(0.5, vec2(0.0, -7.0)));
    pen.sprite(pose.swayed(&|height| height.clamp(0, 16) / 4));
    pen.picture(frame.part(body).flipped(Flips::turned(1)), IVec2::ZERO);
}

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(data, size, most, seed)
});
