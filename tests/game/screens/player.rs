//! Someone at the keys or the pad of a session with no window.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use bb_engine::audio::Audio;
use bb_engine::input::{DeviceEvent, Source};
use bb_engine::prelude::*;
use hbf::assets::Assets;
use hbf::play::{Play, Recording};
use hbf::rules::buttons;
use hbf::screens::{Programme, Screen, Session};
use hbf::store::{Device, Folders, Store};
use tempfile::TempDir;

/// It derefs to its [`Session`].
pub struct Player {
    session: Session,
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
        Self { session: session(programme, home.path()), home }
    }

    /// Quits, and starts the game again in the same home.
    pub fn start_again(&mut self) -> &mut Self {
        self.session.close().unwrap();
        self.session = session(Programme::default(), self.home.path());
        self
    }

    /// One frame at 60 Hz.
    pub fn frame(&mut self, events: &[DeviceEvent]) -> &mut Self {
        self.session.advance(1.0 / 60.0, events).unwrap();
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
        assert!((0..20_000).any(|_| done(self.frame(&[]))), "still at {:?}", self.screen());
        self
    }

    #[track_caller]
    pub fn reach(&mut self, screen: Screen) -> &mut Self {
        self.until(|player| player.screen() == screen)
    }

    pub fn play(&self) -> &Play {
        &self.run().unwrap().play
    }

    /// Presses and lets go of the keys, or the pad's buttons, that a replay holds in each tick.
    pub fn perform(&mut self, recording: &Recording, device: Device) -> &mut Self {
        let ticks: Vec<_> = recording.replay.ticks().collect();
        let bindings = self.store().settings.bindings.clone();
        let events = |held: Buttons| {
            buttons::ALL.map(|button| {
                let event = if held.has(button) { DeviceEvent::Down } else { DeviceEvent::Up };
                event(bindings.of(button, device)[0])
            })
        };
        while let Some(&held) = ticks.get(self.play().ticks().0 as usize) {
            assert_eq!(self.screen(), Screen::Playing);
            if self.frame(&events(held)).run().unwrap().is_over() {
                break;
            }
        }
        self.frame(&events(Buttons::NONE))
    }

    /// Draws the frame, for which no art may be missing. If `HBF_SHOTS` names a folder it is saved there.
    pub fn look(&mut self, name: &str) -> image::RgbaImage {
        let list = self.session.draw();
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

fn session(programme: Programme, home: &Path) -> Session {
    Session::new(programme, Store::open(Folders::within(home)), Audio::new(Assets).0).unwrap()
}

impl Deref for Player {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}
