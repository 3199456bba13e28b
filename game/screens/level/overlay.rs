//! What a level's scene adds to the HUD: the marks of help, the time to beat, the timer of the whole
//! game, and the buttons of a run that is being watched.

use bb_engine::app::Context;
use bb_engine::draw::{Align, Depth, Pen};
use bb_engine::prelude::*;

use super::{LevelScene, Origin};
use crate::play::Play;
use crate::rules::buttons::{DOWN, JUMP, LEFT, RIGHT, SHOOT, UP};
use crate::screens::records::{self, ICON};
use crate::store::Speedrun;
use crate::view::SIZE;
use crate::view::lettering::{CENTRED, GOLD, TEXT, THEME};

const DEPTH: Depth = Depth(600);
/// The top left of the HUD's clock, and from there to its text and to the line under it.
const CLOCK: IVec2 = ivec2(SIZE.x - 62, 6);
const WORDS: IVec2 = ivec2(ICON + 2, 4);
const LINE: IVec2 = ivec2(0, ICON + 1);
/// The room that each digit of minutes after the first takes, in pixels.
const DIGIT: i32 = 6;
/// Each button that a watcher is shown, with its label and its width.
const KEYS: [(Button, &str, i32); 6] = [
    (LEFT, "←", 17),
    (UP, "↑", 17),
    (DOWN, "↓", 17),
    (RIGHT, "→", 17),
    (JUMP, "Jump", 38),
    (SHOOT, "Shoot", 38),
];
const KEY_HEIGHT: i32 = 17;

impl LevelScene {
    pub(super) fn draw_overlay(&mut self, context: &Context) {
        let (time, is_watched) = (self.time(), self.origin == Origin::Ghost);
        let is_timed = self.shown_speedrun(context).is_some();
        let (play, list, mut at) = (self.live.run.play(), &mut self.live.list, CLOCK);
        if let Some(rival) = self.rival.as_mut().filter(|rival| rival.is_shown) {
            rival.ghost.seek(play.ticks());
            rival.ghost.draw(list);
        }
        let pen = &mut list.screen(DEPTH);
        records::marks(pen, time, at - ivec2(3, 0));
        if let Some(rival) = self.rival.as_ref().filter(|rival| rival.is_shown || is_watched) {
            at += LINE;
            records::badge(pen, rival.runner.icon(), at);
            let is_lost = play.ticks() > rival.time();
            let colour = if is_lost { THEME.quiet } else { rival.runner.colour() };
            pen.text(rival.time(), at + WORDS, TEXT.coloured(colour));
        }
        if let Some(run) = self.speedrun.as_ref().filter(|_| is_timed) {
            draw_timer(pen, run, self.live.run.is_over(), at + LINE);
        }
        if is_watched {
            draw_keys(pen, play);
        }
    }
}

/// Under the time is how the run stood at its last split, until it has fallen further behind than that.
fn draw_timer(pen: &mut Pen<'_>, run: &Speedrun, is_over: bool, at: IVec2) {
    let time = run.time();
    let digits = (time.ticks / Ticks::seconds(60.0).0).max(1).ilog10() as i32;
    let start = at - ivec2(DIGIT * digits, 0);
    records::badge(pen, "timer", start);
    pen.text(Ticks(time.ticks), start + WORDS, TEXT);
    records::marks(pen, time, start - ivec2(3, 0));

    let last = run.won.checked_sub(1);
    let before = last.and_then(|last| Some((run.behind(last)?, run.splits[last].is_best)));
    let is_worse = |now: &i64| !is_over && *now > before.map_or(0, |before| before.0.max(0));
    if let Some((behind, is_best)) =
        run.behind(run.won).filter(is_worse).map(|it| (it, false)).or(before)
    {
        let (words, colour) = records::difference(behind, is_best);
        let style = TEXT.coloured(colour).aligned(Align::Right);
        pen.text(words, ivec2(SIZE.x - 11, at.y + ICON + 2), style);
    }
}

fn draw_keys(pen: &mut Pen<'_>, play: &Play) {
    let mut x = (SIZE.x - KEYS.iter().map(|key| key.2 + 1).sum::<i32>()) / 2;
    for (button, label, width) in KEYS {
        let is_held = play.world.input().held(button);
        let key = Rect::new(x, SIZE.y - KEY_HEIGHT - 5 + i32::from(is_held), width, KEY_HEIGHT);
        THEME.frame(pen, key);
        if is_held {
            pen.rect(key.grown(-2), THEME.highlight[0]);
        }
        let style = CENTRED.coloured(if is_held { GOLD } else { THEME.quiet });
        pen.text(label, ivec2(key.centre().x + 1, key.y + 5), style);
        x += width + 1;
    }
}
