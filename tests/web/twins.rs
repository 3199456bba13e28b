//! The game in this process as the measure of the one in the browser.

use std::path::Path;

use bb_engine::app::App;
use bb_engine::input::{Buttons, Device, DeviceEvent, Key, Source, TouchPhase};
use bb_engine::store::Folders;
use hbf::assets::MAPS;
use hbf::play::Recording;
use hbf::rules::buttons;
use hbf::screens::{self, Programme};
use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::browser::Browser;
use crate::screen::{Screen, Shown};
use crate::thumbs::Thumbs;

/// The game in the browser and in this process, given the same keys in the same frames.
pub struct Twins<'a> {
    browser: &'a Browser,
    pub app: App,
    pub events: Vec<DeviceEvent>,
    /// The frames that the browser has yet to run.
    owed: u32,
    /// While there are these, the browser gets touches in place of the keys of play.
    pub thumbs: Option<Thumbs>,
}

impl<'a> Twins<'a> {
    pub fn open(browser: &'a Browser, home: &Path) -> Self {
        browser.open("");
        let mut app =
            screens::app(Programme::default()).unwrap().saves_in("hbf", Folders::within(home));
        app.advance(0.0, &[]);
        Self { browser, app, events: Vec::new(), owed: 1, thumbs: None }
    }

    pub fn catch_up(&mut self) {
        if self.owed > 0 {
            self.browser.eval(&format!("probe.frames({})", std::mem::take(&mut self.owed)));
        }
    }

    pub fn key(&mut self, key: Key, down: bool) {
        self.catch_up();
        let code = match key {
            Key::Left | Key::Right | Key::Up | Key::Down => format!("Arrow{key:?}"),
            Key::Enter | Key::Space | Key::Escape => format!("{key:?}"),
            letter => format!("Key{letter:?}"),
        };
        if self.thumbs.is_none() {
            self.browser.key(&code, down);
        }
        self.events.push(if down { DeviceEvent::Down } else { DeviceEvent::Up }(key.into()));
    }

    pub fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.app.advance(1.0 / 60.0, &std::mem::take(&mut self.events));
        }
        self.owed += frames;
    }

    /// Takes a menu's first choice, and from a new game's title skips the opening.
    pub fn start_playing(&mut self) {
        let is_at_title = self.app.screen() == Screen::Title;
        self.key(Key::Enter, true);
        self.key(Key::Enter, false);
        if is_at_title {
            self.reach(Screen::Cutscene);
            self.key(Key::Enter, true);
            self.key(Key::Enter, false);
        }
        self.reach(Screen::Playing);
    }

    #[track_caller]
    pub fn reach(&mut self, screen: Screen) {
        let is_reached = (0..1000).any(|_| {
            self.wait(1);
            self.app.screen() == screen
        });
        assert!(is_reached, "still at {:?}", self.app.screen());
    }

    /// Taps a pixel of a view that is as tall as the page.
    pub fn tap(&mut self, pixel: [i32; 2]) {
        let [x, y] = pixel;
        let place = format!(
            "[innerWidth / 2 + ({x} - 239.5) * innerHeight / 270, ({y} + 0.5) * innerHeight / 270]"
        );
        let place = serde_json::from_value(self.browser.eval(&place)).unwrap();
        for (kind, phase) in [("touchStart", TouchPhase::Began), ("touchEnd", TouchPhase::Ended)] {
            self.catch_up();
            self.browser.finger(kind, 0, place);
            self.events.push(DeviceEvent::Touch(0, phase, pixel.into()));
            self.wait(1);
        }
    }

    pub fn win_the_first_level(&mut self) {
        self.win(&Recording::load(&MAPS, "solutions/01-meadow.replay".as_ref()).unwrap());
    }

    /// Holds what a recording does in each tick, until the level is over.
    pub fn win(&mut self, recording: &Recording) {
        let (ticks, mut held): (Vec<_>, _) = (recording.replay.ticks().collect(), Buttons::NONE);
        // A run that is paused would be waited on for ever.
        let mut frames_left = 2 * ticks.len() + 1000;
        while let Some(run) = self.app.level_run().filter(|run| !run.is_over()) {
            frames_left = frames_left.checked_sub(1).expect("the run stands still");
            let wanted = ticks[run.play().ticks().0 as usize];
            for button in buttons::ALL.into_iter().filter(|&b| held.has(b) != wanted.has(b)) {
                let source = self.app.context().settings().bindings.of(button, Device::Keys)[0];
                let Source::Key(key) = source else { panic!("{source} is no key") };
                self.key(key, wanted.has(button));
            }
            if let Some(thumbs) = self.thumbs.as_mut().filter(|_| held != wanted) {
                thumbs.hold(self.browser, wanted);
            }
            held = wanted;
            self.wait(1);
        }
    }

    /// A part of the view as the page shows it at a scale and offset, and as it is drawn here.
    pub fn pictures(&mut self, part: [u32; 4], scale: u32, margin: [u32; 2]) -> [RgbaImage; 2] {
        self.catch_up();
        let [x, y, w, h] = part.map(|length| length * scale);
        let drawn = self.app.draw().to_image();
        let drawn = imageops::resize(&drawn, 480 * scale, 270 * scale, FilterType::Nearest);
        let shown = self.browser.screenshot();
        [(shown, margin), (drawn, [0, 0])].map(|(picture, [left, top])| {
            imageops::crop_imm(&picture, left + x, top + y, w, h).to_image()
        })
    }
}

/// A blend may round the other way.
pub fn alike([a, b]: &[RgbaImage; 2]) -> bool {
    a.dimensions() == b.dimensions() && a.iter().zip(b.iter()).all(|(a, b)| a.abs_diff(*b) <= 2)
}
