//! The logo over the falls, and the first menu.

use bb_engine::app::{Context, Go, Music, Options, Scene};
use bb_engine::draw::{DrawList, Pen};
use bb_engine::files::Dropped;
use bb_engine::input::{DeviceEvent, Key, Pad};
use bb_engine::prelude::*;
use bb_engine::ui::{BASELINE, Command, FOOTER, Panel, ROW, Ui, slide};

use super::background::MenuBackground;
use super::shortcut::Shortcut;
use super::{
    IN_BROWSER, LevelScene, LevelSelect, Spell, Splits, play_a_code, splits, story, swing,
};
use crate::editor::Editor;
use crate::level::campaign;
use crate::level::code::{CodeError, Contents};
use crate::store::Standing;
use crate::view::SIZE;
use crate::view::lettering::THEME;

/// Each letter of the logo: its tag, and how far it is to the next, in pixels.
#[rustfmt::skip]
const LETTERS: [(&str, i32); 11] = [
    ("b", 29), ("u", 30), ("b", 29), ("b", 29), ("l", 26), ("e", 39),
    ("f", 23), ("a", 31), ("l", 26), ("l", 25), ("s", 30),
];
/// The top of the logo and of the menu, and the menu's width.
const LOGO_TOP: i32 = 14;
const MENU_TOP: i32 = 118;
/// A finger's rows are taller, and start higher.
const TOUCH_MENU_TOP: i32 = 104;
const MENU_WIDTH: i32 = 124;
/// The ticks from one glint across the logo to the next.
const GLINT_EVERY: u32 = 240;
/// By now the scene's bubbles have risen through the view.
const LEAD: Ticks = Ticks::seconds(6.0);

/// The first scene of the whole game.
pub struct Title {
    background: MenuBackground,
    time: Ticks,
    /// The link that it was opened by, or what has been typed or pasted in this frame.
    given: String,
}

impl Title {
    pub(super) fn new() -> Self {
        let background = MenuBackground::of_sketch(include_str!("title.txt"), "title", LEAD);
        Self { background, time: Ticks::ZERO, given: String::new() }
    }

    /// Has it go straight on to the level of a link.
    pub(super) fn following(self, link: Option<String>) -> Self {
        Self { given: link.unwrap_or_default(), ..self }
    }
}

fn menu(ui: &mut Ui<'_>, context: &Context) -> Go {
    let next = Standing::in_campaign(&context.store).next_to_win().unwrap_or(0);
    let resumes = LevelScene::can_resume(context);
    let play = || match resumes {
        true => Go::later(LevelScene::resume).with_transition(),
        false => story::play(context),
    };
    let rows: [(_, &dyn Fn() -> Go); 7] = [
        (if next > 0 || resumes { "Continue" } else { "Play" }, &play),
        ("Levels", &|| story::to_map(next)),
        ("Spell a level", &|| Go::open(Spell::new())),
        ("My levels", &|| Go::open(LevelSelect::own())),
        ("Make a level", &|| Go::later(|_| Go::open(Editor::new())).with_transition()),
        ("Options", &|| Go::open(Options::default())),
        ("Quit", &|| Go::Quit.with_transition()),
    ];
    let mut go = Go::Stay;
    for (label, action) in rows {
        if !(IN_BROWSER && label == "Quit") && ui.button(label) {
            go = action();
        }
    }
    go
}

/// What opens the card for a code.
const CODE: Shortcut = Shortcut(Key::C, Pad::RightShoulder);

impl Scene for Title {
    fn fills_view(&self) -> bool {
        true
    }

    fn own_list(&mut self) -> Option<&mut DrawList> {
        Some(&mut self.background.list)
    }

    fn started(&mut self, context: &mut Context) -> Go {
        context.reveal();
        let link = std::mem::take(&mut self.given);
        if link.is_empty() { Go::Stay } else { Go::open(play_a_code().given(link)) }
    }

    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        match event {
            DeviceEvent::Typed(character) => self.given.push(character),
            _ if CODE.is_pressed(event, context.controls()) => {
                return Some(Go::open(play_a_code()));
            }
            _ if splits::SHORTCUT.is_pressed(event, context.controls()) => {
                return Some(Go::open(Splits::new()));
            }
            _ => {}
        }
        None
    }

    fn work(&mut self, _: &mut Context) -> Go {
        let pasted = std::mem::take(&mut self.given);
        match Contents::decode(&pasted) {
            Err(CodeError::Missing) => Go::Stay,
            _ => Go::open(play_a_code().given(pasted)),
        }
    }

    fn dropped(&mut self, dropped: &[Dropped], context: &mut Context) -> Option<Go> {
        Some(LevelSelect::add_dropped(dropped, context))
    }

    fn music(&self) -> Music<'_> {
        Music::Tune("title")
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        self.time.count_up();
        self.idle(context);
        Go::Stay
    }

    fn idle(&mut self, _: &mut Context) {
        self.background.tick();
    }

    fn draw(&mut self, _: &mut DrawList, _: &Context) {
        self.background.draw();
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        ui.paint(|pen| logo(pen, ivec2(SIZE.x / 2, LOGO_TOP), self.time));
        let top = if ui.row_height() > ROW { TOUCH_MENU_TOP } else { MENU_TOP };
        let go = ui.panel(Panel::new(MENU_WIDTH).top(top), |ui| menu(ui, context));
        let prompts = [
            (splits::SHORTCUT.prompt(ui.controls()), "Speedrun"),
            (CODE.prompt(ui.controls()), "Enter a code"),
            (Command::Confirm.into(), "Choose"),
        ];
        match ui.prompts(&prompts) {
            Some(0) => return Go::open(Splits::new()),
            Some(1) => return Go::open(play_a_code()),
            _ => {}
        }
        if ui.back() {
            ui.focus_last();
        }
        let standing = Standing::in_campaign(&context.store);
        let (gems, levels) = (standing.gems(), campaign::pack().levels.len());
        let words = match standing.won() {
            0 => concat!("Version ", env!("CARGO_PKG_VERSION")).into(),
            won => format!("Levels {won}/{levels}  ·  Gems {gems}"),
        };
        ui.text(words, ivec2(8, SIZE.y - FOOTER + 2 + BASELINE), THEME.style(THEME.quiet));
        go
    }
}

/// Draws the logo below `top`. Its letters rise one after another, and then bob.
fn logo(pen: &mut Pen<'_>, top: IVec2, time: Ticks) {
    let mut x = top.x - LETTERS.iter().map(|letter| letter.1).sum::<i32>() / 2 - 4;
    for (place, (tag, width)) in (0..).zip(LETTERS) {
        let own_time = Ticks(time.0.saturating_sub(8 + 2 * place));
        let bob = swing(time.0 as i32 - 11 * place as i32, 150, 2.0);
        let letter = pen.sheets().picture("logo", tag, Ticks(own_time.0 % GLINT_EVERY));
        if own_time.is_running() {
            pen.picture(letter, ivec2(x, top.y + 28 + bob + slide(own_time, 30)));
        }
        x += width;
    }
    let ribbon = pen.sheets().picture("logo_ribbon", "idle", time);
    pen.picture(ribbon, top - ivec2(0, slide(Ticks(time.0.saturating_sub(30)), 50)));
}
