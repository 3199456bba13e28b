//! The card of a level that has been lost.

use bb_engine::draw::{Align, DrawList};
use bb_engine::prelude::*;

use super::choices::Choices;
use super::options::Options;
use super::{Change, Go, Page, Screen, way_out};
use crate::rules::buttons::REWIND;
use crate::screens::attempt::Attempt;
use crate::screens::commands::Command;
use crate::screens::context::Context;
use crate::screens::paint::{self, BASELINE, PAGE, PLAIN, QUIET, ROW};

const WIDTH: i32 = 196;
const ABOUT: i32 = 2 * ROW + 14;
const ADVICE: [&str; 2] = ["Hold", "to turn back time."];

pub struct GameOver {
    hero: IVec2,
    choices: Choices<fn() -> Go>,
}

impl GameOver {
    pub fn new(attempt: &Attempt) -> Self {
        let choices = Choices::new([
            ("Try again", (|| Go::Change(Change::Restart)) as _),
            ("Assists", (|| Go::Open(Box::new(Options::at_assists()))) as _),
            way_out(attempt.origin),
        ]);
        Self { hero: attempt.run.hero(), choices }
    }
}

impl Page for GameOver {
    fn screen(&self) -> Screen {
        Screen::GameOver
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Go {
        self.choices.command(command, context).map_or(Go::Stay, |go| go())
    }

    fn draw(&self, context: &Context, list: &mut DrawList) {
        let hero_x = self.hero.x - list.view().x;
        let (font, pen) = (list.font.clone(), &mut list.screen(PAGE));
        let room = paint::card_beside(
            pen,
            hero_x,
            "Game over",
            ivec2(WIDTH, ABOUT + self.choices.height()),
            context.age,
        );
        let middle = room.centre().x;
        let comfort = "Out of lives, but not out of luck.";
        pen.text(comfort, ivec2(middle, room.y + 9), QUIET.aligned(Align::Centre));
        let rewind = context.binding(REWIND);
        let [before, after] = ADVICE.map(|words| font.measure(words, PLAIN).x + 4);
        let cap = paint::keycap_width(&font, rewind);
        let at = ivec2(middle - (before + cap + after) / 2, room.y + ROW + 7);
        pen.text(ADVICE[0], at + ivec2(0, BASELINE), PLAIN);
        paint::keycap(pen, &font, rewind, at + ivec2(before, 0));
        pen.text(ADVICE[1], at + ivec2(before + cap + 4, BASELINE), PLAIN);
        paint::rule(pen, room, room.y + ABOUT - 1);
        self.choices.draw(pen, room, context.age);
        paint::prompts(list, &[(context.source_of(Command::Confirm), "Choose")]);
    }
}
