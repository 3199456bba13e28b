//! Someone who plays the game with no window.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use bb_engine::app::App;
use bb_engine::files::Dropped;
use bb_engine::input::{Device, DeviceEvent, Mouse, Source, TouchPhase};
use bb_engine::prelude::*;
use bb_engine::store::{Folders, Settings};
use hbf::play::{Play, Recording, Run};
use hbf::rules::buttons;
use hbf::screens::{self, Programme};
use hbf::store::Progress;
use tempfile::TempDir;

use super::screen::{Screen, Shown};

/// A wait fails after this many frames.
const PATIENCE: usize = 20_000;

/// It derefs to its [`App`].
pub struct Player {
    app: App,
    pub home: TempDir,
}

impl Player {
    /// At the title, with these files in a home of its own.
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::of(Programme::default(), files)
    }

    pub fn of(programme: Programme, files: &[(&str, &str)]) -> Self {
        let home = TempDir::new().unwrap();
        for (name, text) in files {
            let file = home.path().join(name);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, text).unwrap();
        }
        Self { app: app(programme, home.path()), home }
    }

    /// Quits, and starts the game again in the same home.
    pub fn start_again(&mut self) -> &mut Self {
        self.app.close().unwrap();
        self.app = app(Programme::default(), self.home.path());
        self
    }

    /// Ends the game with no chance to save, and starts another in the same home.
    pub fn killed_for(&mut self, programme: Programme) -> &mut Self {
        self.app = app(programme, self.home.path());
        self.wait(2)
    }

    pub fn app_mut(&mut self) -> &mut App {
        &mut self.app
    }

    /// One frame at 60 Hz.
    pub fn frame(&mut self, events: &[DeviceEvent]) -> &mut Self {
        self.app.advance(1.0 / 60.0, events);
        self
    }

    pub fn wait(&mut self, frames: u32) -> &mut Self {
        (0..frames).fold(self, |player, _| player.frame(&[]))
    }

    pub fn down(&mut self, source: impl Into<Source>) -> &mut Self {
        self.frame(&[DeviceEvent::Down(source.into())])
    }

    pub fn up(&mut self, source: impl Into<Source>) -> &mut Self {
        self.frame(&[DeviceEvent::Up(source.into())])
    }

    pub fn tap<S: Into<Source> + Copy>(&mut self, sources: &[S]) -> &mut Self {
        sources.iter().fold(self, |player, &source| player.down(source).up(source))
    }

    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) -> &mut Self {
        assert!((0..PATIENCE).any(|_| done(self.frame(&[]))), "still at {:?}", self.screen());
        self
    }

    #[track_caller]
    pub fn reach(&mut self, screen: Screen) -> &mut Self {
        self.until(|player| player.screen() == screen)
    }

    pub fn play(&self) -> &Play {
        self.run().unwrap().play()
    }

    pub fn run(&self) -> Option<&Run> {
        self.level_run()
    }

    pub fn settings(&self) -> &Settings {
        self.context().settings()
    }

    pub fn progress(&self) -> &Progress {
        self.context().store.get()
    }

    /// Drops files on the window.
    pub fn bring(&mut self, dropped: &[Dropped]) -> &mut Self {
        self.app.drop_files(dropped);
        self.frame(&[])
    }

    pub fn click(&mut self, x: i32, y: i32) -> &mut Self {
        self.frame(&[DeviceEvent::Pointer(ivec2(x, y))]).tap(&[Mouse::Left])
    }

    /// Slides a finger from the first of these points to the last.
    pub fn touch(&mut self, points: &[(i32, i32)]) -> &mut Self {
        let event = |phase, point: &(i32, i32)| [DeviceEvent::Touch(0, phase, (*point).into())];
        self.frame(&event(TouchPhase::Began, &points[0]));
        points[1..].iter().for_each(|point| _ = self.frame(&event(TouchPhase::Moved, point)));
        self.frame(&event(TouchPhase::Ended, &points[points.len() - 1]))
    }

    /// Presses and lets go of the keys, or the pad's buttons, that a replay holds in each tick.
    pub fn perform(&mut self, recording: &Recording, device: Device) -> &mut Self {
        let ticks: Vec<_> = recording.replay.ticks().collect();
        let bindings = self.settings().bindings.clone();
        let mut before = Buttons::NONE;
        let mut events = |held: Buttons| {
            let before = std::mem::replace(&mut before, held);
            let changed = buttons::ALL.into_iter().filter(|&it| held.has(it) != before.has(it));
            Vec::from_iter(changed.map(|button| {
                let event = if held.has(button) { DeviceEvent::Down } else { DeviceEvent::Up };
                event(bindings.of(button, device)[0])
            }))
        };
        let mut frames = 0..ticks.len() + PATIENCE;
        while let Some(&held) = ticks.get(self.play().ticks().0 as usize) {
            assert_eq!(self.screen(), Screen::Playing);
            frames.next().expect("the level's clock has stopped");
            if self.frame(&events(held)).run().unwrap().is_over() {
                break;
            }
        }
        self.frame(&events(Buttons::NONE))
    }

    /// Draws the frame, for which no art may be missing. If `HBF_SHOTS` names a folder it is saved there.
    pub fn look(&mut self, name: &str) -> image::RgbaImage {
        let list = self.app.draw();
        let picture = list.to_image();
        assert_eq!(list.sheets.take_errors(), []);
        if let Some(folder) = std::env::var_os("HBF_SHOTS") {
            picture.save(PathBuf::from(folder).join(name).with_extension("png")).unwrap();
        }
        picture
    }

    /// Lets the page settle, and looks at it.
    #[track_caller]
    pub fn see(&mut self, screen: Screen, name: &str) -> &mut Self {
        self.reach(screen).wait(70).look(name);
        self
    }
}

fn app(programme: Programme, home: &Path) -> App {
    let mut app = screens::app(programme).unwrap().saves_in("hbf", Folders::within(home));
    app.start();
    app
}

impl Deref for Player {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}
