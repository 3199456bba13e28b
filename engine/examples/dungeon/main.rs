//! A dungeon that is spelt out. Layered grids make the map from a typed sentence, whose letters also
//! place the monsters, and A* draws the way from the knight to the gate.

mod cast;
mod plan;

use bb_engine::arcade::prelude::*;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
const VIEW: IVec2 = ivec2(480, 270);
const FIRST_SENTENCE: &str = "The five boxing wizards jump quickly";
const LONGEST_SENTENCE: usize = 60;
const HELP: &str = "Type a sentence to make a dungeon, and press Enter to go in.
Take every gem to open the gate. Arrows walk and Space swings your sword.";

#[derive(Clone, serde::Serialize)]
struct Dungeon {
    sentence: String,
    /// Until Enter is pressed, keys change the sentence and nothing moves.
    typing: bool,
    hearts: u32,
}

impl Game for Dungeon {
    type Message = ();
    type Event = Effect;
}

fn type_in(world: &mut World<Dungeon>, event: DeviceEvent) {
    if !world.state.typing {
        return;
    }
    let mut sentence = world.state.sentence.clone();
    match event {
        DeviceEvent::Typed(letter) if sentence.chars().count() < LONGEST_SENTENCE => {
            sentence.push(letter);
        }
        DeviceEvent::Down(Source::Key(Key::Backspace)) => _ = sentence.pop(),
        DeviceEvent::Down(Source::Key(Key::Delete)) => sentence.clear(),
        DeviceEvent::Down(Source::Key(Key::Enter) | Source::Pad(Pad::Start)) => {
            return world.state.typing = false;
        }
        _ => return,
    }
    *world = plan::build(&sentence);
}

fn draw_route(world: &World<Dungeon>, list: &mut DrawList) {
    let [Some(knight), Some(gate)] = ["knight", "gate"].map(|kind| world.find(kind)) else {
        return;
    };
    let corners: Vec<_> = cast::route(world, knight, gate).collect();
    let mut pen = list.world(Depth(-50));
    for leg in corners.windows(2) {
        for half in [0.0, 0.5] {
            let along = half + (world.tick().0 % 30) as f32 / 60.0;
            let dot = Rect::around(leg[0].lerp(leg[1], along).as_ivec2(), ivec2(2, 2));
            pen.rect(dot, Colour::hex(0xf9b933));
        }
    }
}

fn draw_sentence(world: &World<Dungeon>, list: &mut DrawList) {
    let Dungeon { sentence, typing, .. } = &world.state;
    let cursor = if *typing && world.tick().0 % 40 < 24 { "_" } else { "" };
    let style = TextStyle::new(Colour::hex(if *typing { 0xffe873 } else { 0x6b6d8c }));
    list.screen(Depth(1000)).text(format_args!("{sentence}{cursor}"), ivec2(6, VIEW.y - 11), style);
}

fn main() -> Result<(), Failure> {
    Arcade::new("Dungeon", Folder(ASSETS.into()), plan::build(FIRST_SENTENCE))
        .view(VIEW)
        .help(HELP)
        .tiles("crypt")
        .paint(draw_route)
        .paint(draw_sentence)
        .hud(|world| match (world.state.typing, world.count_kind("gem")) {
            (true, _) => "Type a sentence. Delete clears it, and Enter goes in.".into(),
            (false, 0) => format!("{}   The gate is open", "♥".repeat(world.state.hearts as usize)),
            (false, gems) => {
                format!("{}   Gems left {gems}", "♥".repeat(world.state.hearts as usize))
            }
        })
        .on_event(type_in)
        .on_restart(|ended| plan::build(&ended.state.sentence))
        .run()
}
