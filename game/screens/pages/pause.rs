//! The menu over a level.

use bb_engine::draw::{Align, DrawList};
use bb_engine::input::Key;
use bb_engine::prelude::*;

use super::choices::Choices;
use super::options::Options;
use super::{Change, Go, Page, Screen, way_out};
use crate::rules::buttons::{JUMP, RETRY, REWIND, SHOOT};
use crate::screens::attempt::{Attempt, Origin};
use crate::screens::commands::Command;
use crate::screens::context::Context;
use crate::screens::paint::{self, BASELINE, PAGE, QUIET, ROW, SKY};

const WIDTH: i32 = 196;
/// Above the choices: the level's name, and two rows that recall the buttons.
const ABOUT: i32 = 3 * ROW + 14;
const RECALLED: [(Button, &str); 4] =
    [(JUMP, "Jump"), (SHOOT, "Shoot"), (REWIND, "Rewind"), (RETRY, "Retry")];

pub struct Pause {
    name: String,
    origin: Origin,
    choices: Choices<fn() -> Go>,
}

impl Pause {
    pub fn new(attempt: &Attempt) -> Self {
        let mut choices: Choices<fn() -> Go> = Choices::new([
            ("Resume", (|| Go::Back) as _),
            ("Retry from checkpoint", (|| Go::Retry) as _),
            ("Restart level", (|| Go::Change(Change::Restart)) as _),
            ("Options", (|| Go::Open(Box::new(Options::default()))) as _),
            way_out(attempt.origin),
        ]);
        if attempt.is_replay() {
            choices.rows.drain(1..3);
        }
        Self { name: attempt.run.level.about.name.clone(), origin: attempt.origin, choices }
    }
}

impl Page for Pause {
    fn screen(&self) -> Screen {
        Screen::Pause
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Go {
        match command {
            Command::Back => Go::Back,
            _ => self.choices.command(command, context).map_or(Go::Stay, |go| go()),
        }
    }

    fn draw(&self, context: &Context, list: &mut DrawList) {
        let (font, pen) = (list.font.clone(), &mut list.screen(PAGE));
        let size = ivec2(WIDTH, ABOUT + self.choices.height());
        let room = paint::card(pen, "Paused", size, context.age);
        let name = paint::fitted(&font, &self.name, WIDTH - 16);
        pen.text(
            name,
            ivec2(room.centre().x, room.y + 7),
            QUIET.coloured(SKY).aligned(Align::Centre),
        );
        for (place, (button, label)) in (0..).zip(RECALLED) {
            let at = room.min() + ivec2(14 + place % 2 * 98, ROW + 7 + place / 2 * ROW);
            pen.text(label, at + ivec2(0, BASELINE), QUIET);
            paint::keycap(pen, &font, context.binding(button), at + ivec2(38 - place % 2 * 6, 0));
        }
        paint::rule(pen, room, room.y + ABOUT - 1);
        self.choices.draw(pen, room, context.age);

        let [yes, no] = [Command::Confirm, Command::Back].map(|command| context.source_of(command));
        let quit = Key::Q.into();
        let quits = self.origin == Origin::CommandLine
            && Command::of(quit, &context.store.settings.bindings).is_none();
        paint::prompts(
            list,
            &[(yes, "Choose"), (no, "Resume"), (quit, "Quit")][..2 + usize::from(quits)],
        );
    }
}
