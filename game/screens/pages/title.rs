//! The logo over the falls, and the first menu.

use bb_engine::draw::{DrawList, Pen};
use bb_engine::prelude::*;

use super::choices::Choices;
use super::options::Options;
use super::shelf::Shelf;
use super::spell::Spell;
use super::{Change, Go, Page, Scene, Screen, campaign_records};
use crate::level::Level;
use crate::screens::IN_BROWSER;
use crate::screens::commands::Command;
use crate::screens::context::Context;
use crate::screens::diorama::Acting;
use crate::screens::paint::{self, BASELINE, FOOTER, PAGE, QUIET};
use crate::view::SIZE;
use crate::view::lettering::panel;

/// Each letter of the logo: its tag, and how far it is to the next, in pixels.
#[rustfmt::skip]
const LETTERS: [(&str, i32); 11] = [
    ("b", 29), ("u", 30), ("b", 29), ("b", 29), ("l", 26), ("e", 39),
    ("f", 23), ("a", 31), ("l", 26), ("l", 25), ("s", 30),
];
/// The top of the logo and of the menu, and the menu's width.
const LOGO_TOP: i32 = 14;
const MENU_TOP: i32 = 118;
const MENU_WIDTH: i32 = 124;
/// The ticks from one glint across the logo to the next.
const GLINT_EVERY: u32 = 240;
/// By now the scene's bubbles have risen through the view.
const LEAD: Ticks = Ticks::seconds(6.0);

type Choice = fn(&Title, &Context) -> Go;

pub struct Title {
    scene: Level,
    choices: Choices<Choice>,
    /// The place of the first level that has not been won, or else of the first.
    next: usize,
    time: Ticks,
}

impl Title {
    pub fn new() -> Self {
        let scene = Level::from_sketch(include_str!("title.txt"), "title".as_ref());
        let rows: [(_, Choice); 6] = [
            ("Play", |title, _| Go::Change(Change::Campaign(title.next))),
            ("Levels", |title, _| Go::Open(Box::new(Shelf::campaign(title.next)))),
            ("Spell a level", |_, context| Go::Open(Box::new(Spell::new(context)))),
            ("My levels", |_, _| Go::Open(Box::new(Shelf::own()))),
            ("Options", |_, _| Go::Open(Box::new(Options::default()))),
            ("Quit", |_, _| Go::Change(Change::Quit)),
        ];
        let rows =
            rows.into_iter().filter(|row| !(IN_BROWSER && ["My levels", "Quit"].contains(&row.0)));
        let scene = scene.expect("the title's scene is a sketch");
        Self { scene, choices: Choices::new(rows), next: 0, time: Ticks::ZERO }
    }
}

impl Page for Title {
    fn screen(&self) -> Screen {
        Screen::Title
    }

    fn scene(&self) -> Option<Scene<'_>> {
        Some(Scene { level: &self.scene, lead: LEAD, acting: Acting::Standing })
    }

    fn shown(&mut self, context: &mut Context) {
        let records = campaign_records(&context.store.progress);
        self.next = records.iter().position(Option::is_none).unwrap_or(0);
        self.choices.rows[0].0 = if self.next > 0 { "Continue" } else { "Play" };
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Go {
        self.choices.command(command, context).map_or(Go::Stay, |choice| choice(self, context))
    }

    fn tick(&mut self, _: &mut Context) -> Go {
        self.time.count_up();
        Go::Stay
    }

    fn draw(&self, context: &Context, list: &mut DrawList) {
        paint::prompts(list, &[(context.source_of(Command::Confirm), "Choose")]);
        let pen = &mut list.screen(PAGE);
        logo(pen, ivec2(SIZE.x / 2, LOGO_TOP), self.time);
        let top = MENU_TOP + paint::unsettled(context.age, 14);
        let menu = Rect::new((SIZE.x - MENU_WIDTH) / 2, top, MENU_WIDTH, self.choices.height());
        panel(pen, menu);
        self.choices.draw(pen, menu, context.age);

        let records = campaign_records(&context.store.progress);
        let won = records.iter().flatten();
        let gems: usize = won.clone().map(|record| record.gems.len()).sum();
        let at = ivec2(8, SIZE.y - FOOTER + 2 + BASELINE);
        match won.count() {
            0 => pen.text(concat!("Version ", env!("CARGO_PKG_VERSION")), at, QUIET),
            won => {
                pen.text(format_args!("Levels {won}/{}  ·  Gems {gems}", records.len()), at, QUIET)
            }
        }
    }
}

/// Draws the logo below `top`. Its letters rise one after another, and then bob.
fn logo(pen: &mut Pen<'_>, top: IVec2, time: Ticks) {
    let mut x = top.x - LETTERS.iter().map(|letter| letter.1).sum::<i32>() / 2 - 4;
    for (place, (tag, width)) in (0..).zip(LETTERS) {
        let own_time = Ticks(time.0.saturating_sub(8 + 2 * place));
        let bob = paint::swing(time.0 as i32 - 11 * place as i32, 150, 2.0);
        let letter = pen.sheets().picture("logo", tag, Ticks(own_time.0 % GLINT_EVERY));
        if own_time.is_running() {
            pen.picture(letter, ivec2(x, top.y + 28 + bob + paint::unsettled(own_time, 30)));
        }
        x += width;
    }
    let ribbon = pen.sheets().picture("logo_ribbon", "idle", time);
    pen.picture(ribbon, top - ivec2(0, paint::unsettled(Ticks(time.0.saturating_sub(30)), 50)));
}
