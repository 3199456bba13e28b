//! The options that this game adds to the engine's.

use bb_engine::input::Buttons;
use bb_engine::store::{Setting, Settings};

use crate::rules::buttons;

/// Whether the view shakes.
pub const SHAKE: Setting<bool> =
    Setting::toggle("shake", "Screen shake", true).help("Hits and blasts shake the view.");
/// Whether hits, blasts and warnings flash.
pub const FLASHES: Setting<bool> =
    Setting::toggle("flashes", "Flashes", true).help("Hits, blasts and warnings flash.");
/// Whether there is blood, rather than a puff.
pub const BLOOD: Setting<bool> =
    Setting::toggle("blood", "Blood", true).help("With this off, enemies go in a puff.");
/// Whether the time of the whole game is shown, and how it compares with the best run's.
pub const TIMER: Setting<bool> = Setting::toggle("timer", "Speedrun timer", false)
    .help("Show the time of the whole game, with splits.");
/// The percentage of the usual ticks that are run in a second.
pub const SPEED: Setting<u8> = Setting::slider("speed", "Game speed", 50..=100, 100)
    .step(10)
    .unit("%")
    .help("The same game, with more time to think.")
    .under("Assists: they open every level, and mark your time", "assist");
/// Whether attacks do the hero no harm.
pub const INVINCIBLE: Setting<bool> = Setting::toggle("invincible", "Invincible", false)
    .help("No attack hurts, and a fall costs no life.");
/// Whether he breathes under water.
pub const ENDLESS_AIR: Setting<bool> = Setting::toggle("endless_air", "Endless air", false)
    .help("Stay under water as long as you like.");
/// Whether a death costs no life.
pub const ENDLESS_LIVES: Setting<bool> =
    Setting::toggle("endless_lives", "Endless lives", false).help("A death costs no life.");

/// By [`buttons::ASSISTS`].
const ASSISTS: [Setting<bool>; 3] = [INVINCIBLE, ENDLESS_AIR, ENDLESS_LIVES];

/// Every option and binding at its default.
pub fn usual() -> Settings {
    let seen = Settings::new(buttons::controls()).with(SHAKE).with(FLASHES).with(BLOOD);
    ASSISTS.into_iter().fold(seen.with(TIMER).with(SPEED), Settings::with)
}

/// The buttons of the assists that are on, for each tick to hold.
pub(crate) fn assists(settings: &Settings) -> Buttons {
    let on = buttons::ASSISTS.into_iter().zip(ASSISTS).filter(|assist| settings.get(assist.1));
    on.map(|assist| assist.0).collect()
}

/// How fast play runs, where 1 is its full speed.
pub(crate) fn speed(settings: &Settings) -> f64 {
    f64::from(settings.get(SPEED)) / 100.0
}

/// Whether any assist is on, a lower speed among them.
pub(crate) fn is_assisted(settings: &Settings) -> bool {
    assists(settings) != Buttons::NONE || settings.get(SPEED) < 100
}
