//! The cards that cover a level: the pause, and its end.

use std::fmt::Display;

use bb_engine::draw::{Align, Depth, DrawList};
use bb_engine::input::Controls;
use bb_engine::prelude::*;

use super::run::Run;
use crate::play::Outcome;
use crate::rules::buttons::{JUMP, RETRY, SHOOT};
use crate::view::SIZE;
use crate::view::lettering::{CENTRED, GOLD, HEADING, INK, MIST, Stopwatch, TEXT, panel};

const CARD: Depth = Depth(600);
const WIDTH: i32 = 210;
const ROW: i32 = 13;

pub fn pause(controls: &Controls, list: &mut DrawList) {
    let keys = |button| {
        let keys = controls
            .sources(button)
            .iter()
            .filter(|source| matches!(source, bb_engine::input::Source::Key(_)));
        keys.map(ToString::to_string).collect::<Vec<_>>().join(" or ")
    };
    let rows: [(_, &dyn Display); 5] = [
        ("Move", &"Arrows or WASD"),
        ("Jump", &keys(JUMP)),
        ("Shoot", &keys(SHOOT)),
        ("Retry", &keys(RETRY)),
        ("Full screen", &"F11"),
    ];
    card(list, "Paused", &rows, "Esc: go on     Q: quit");
}

pub fn ending(run: &mut Run, has_next: bool, controls: &Controls) {
    let (heading, onward) = match run.play.outcome() {
        Outcome::Won if has_next => ("Level clear!", "next level"),
        Outcome::Won => ("Level clear!", "play again"),
        _ => ("Out of lives", "try again"),
    };
    let total = run.level.things.iter().filter(|thing| thing.kind.name == "gem").count();
    let gems = format!("{} of {total}", run.play.world.state.gems);
    let rows: [(_, &dyn Display); 3] =
        [("Time", &Stopwatch(run.play.ticks())), ("Deaths", &run.play.deaths()), ("Gems", &gems)];
    let key = controls.sources(JUMP).first().map_or_else(|| "Enter".into(), ToString::to_string);
    card(
        &mut run.list,
        heading,
        &rows[..if total > 0 { 3 } else { 2 }],
        &format!("{key}: {onward}     Q: quit"),
    );
}

fn card(list: &mut DrawList, heading: &str, rows: &[(&str, &dyn Display)], footer: &str) {
    let pen = &mut list.screen(CARD);
    pen.rect(pen.view(), INK.faded(0.45));
    let area = Rect::around(SIZE / 2, ivec2(WIDTH, (rows.len() as i32 + 5) * ROW));
    panel(pen, area);
    let middle = area.centre().x;
    pen.text(heading, ivec2(middle, area.y + ROW - 2), HEADING);
    for (row, (label, value)) in (0..).zip(rows) {
        let y = area.y + (row + 3) * ROW - 2;
        pen.text(label, ivec2(middle - 10, y), TEXT.coloured(MIST).aligned(Align::Right));
        pen.text(value, ivec2(middle, y), TEXT);
    }
    pen.text(footer, ivec2(middle, area.bottom() - ROW - 4), CENTRED.coloured(GOLD));
}
