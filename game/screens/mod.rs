//! The game from its title to its credits, as scenes of the engine's [`App`].
//!
//! ```
//! use bb_engine::input::{DeviceEvent, Key};
//! use hbf::screens::{self, LevelScene, Programme};
//!
//! let mut app = screens::app(Programme::default())?;
//! app.handle(DeviceEvent::Down(Key::Enter.into()));
//! while app.top::<LevelScene>().is_none() {
//!     app.tick();
//! }
//! assert_eq!(app.draw().to_image().dimensions(), (480, 270));
//! # Ok::<(), bb_engine::files::FileError>(())
//! ```

mod award;
mod background;
mod complete;
mod end_card;
mod game_over;
mod ghosts;
mod level;
mod level_select;
mod map;
mod records;
mod shortcut;
mod spell;
mod splits;
mod story;
mod title;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use bb_engine::app::{App, Failure, Go, Transition};
use bb_engine::draw::{Colour, Depth, RgbaImage};
use bb_engine::files::FileError;
use bb_engine::prelude::*;

pub use self::complete::Complete;
pub use self::game_over::GameOver;
pub use self::ghosts::Ghosts;
pub use self::level::{Challenge, LevelScene, Runner};
pub use self::level_select::{LevelSelect, Tally};
pub use self::map::WorldMap;
pub use self::spell::Spell;
pub use self::splits::Splits;
pub use self::story::{Cutscene, Ending};
pub use self::title::Title;
use crate::assets::Assets;
use crate::editor::Editor;
pub use crate::editor::files::EnterCode;
use crate::level::{Level, Pack};
use crate::play::Recording;
use crate::rules::buttons::REWIND;
use crate::settings;
use crate::store;
use crate::view::{self, lettering::THEME};

const TITLE: &str = "Hero of Bubble Falls";
/// A browser has its own window, no folders, and nothing to quit to.
const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// What is to be played. By default it is the whole game, from its title.
#[derive(Default)]
pub struct Programme {
    /// One level to go straight into.
    pub level: Option<Level>,
    /// The pack that it is from, and its place there, if the levels after it are to follow.
    pub listed: Option<(Pack, usize)>,
    /// The editor, to go straight into.
    pub editor: Option<Editor>,
    /// Buttons to play in it in place of the player's.
    pub replay: Option<Recording>,
    /// The link that the page was opened by, whose level is played over the title.
    pub link: Option<String>,
    /// Where to record its first run.
    pub record: Option<PathBuf>,
    /// Whether it is read again when its files are saved.
    pub reloads: bool,
    /// Set from another thread to quit as the player would.
    pub stop: Arc<AtomicBool>,
}

/// The game, which keeps no saves until it is told where. It fails only on an author's own art.
pub fn app(mut programme: Programme) -> Result<App, FileError> {
    let (stop, link) = (programme.stop.clone(), programme.link.clone());
    let app = match (programme.editor.take(), LevelScene::alone(programme)?) {
        (Some(editor), _) => App::new(TITLE, Assets, editor),
        (_, Some(level)) => match level.listed.clone() {
            Some((pack, _)) => App::new(TITLE, Assets, LevelSelect::under(level, pack)),
            None => App::new(TITLE, Assets, level),
        },
        _ => App::new(TITLE, Assets, Title::new().following(link)),
    };
    let app = app.view(view::SIZE).settings(settings::usual()).rewind(REWIND).inspector(true);
    Ok(app.theme(THEME).transition(Transition::BUBBLES).quit_when(stop))
}

/// Opens the window and plays until the player quits or the programme is over.
pub(crate) fn open(programme: Programme) -> Result<(), Failure> {
    app(programme)?.saves(store::NAME).icon(icon()).run()
}

fn icon() -> Option<RgbaImage> {
    let mut list = view::draw_list();
    let sheet = list.sheets.get("icon");
    let picture = list.sheets.frame(sheet, 0).anchored(IVec2::ZERO);
    list.resize(picture.size()).ok()?;
    list.begin(IVec2::ZERO, Colour::CLEAR);
    list.screen(Depth(0)).picture(picture, IVec2::ZERO);
    Some(list.to_image())
}

/// The card into which a code is pasted, to be played.
fn play_a_code() -> EnterCode {
    EnterCode::new(|level, _| LevelScene::new(level, level::Origin::Code).map(Go::replace))
}

/// A whole number of pixels that swings to and fro by `reach`, once in `period` ticks.
fn swing(time: i32, period: i32, reach: f32) -> i32 {
    let turn = time.rem_euclid(period) as f32 / period as f32;
    (libm::sinf(turn * std::f32::consts::TAU) * reach).round() as i32
}
