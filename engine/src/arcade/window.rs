//! An arcade in a window.

use super::{Arcade, Effect, Failure};
use crate::backend::window::{self, Config, Frame};
use crate::input::{DeviceEvent, Key};
use crate::time::Clock;
use crate::world::Game;

/// The window opens at the largest whole scale that is at most this wide, in pixels.
const WIDTH: i32 = 960;

impl<G: Game<Event = Effect>> Arcade<G> {
    /// Opens a window and plays until it is closed or Escape is pressed. F11 fills the screen.
    ///
    /// Call it once in a process, from the main thread. In a browser it fills the page for good.
    pub fn run(mut self) -> Result<(), Failure> {
        let view = self.list.view().size();
        let scale = (WIDTH / view.x).clamp(1, u8::MAX.into()) as u8;
        let config = Config { scale, ..Config::new(self.title.clone(), view) };
        #[cfg(feature = "speakers")]
        let _speakers = (self.take_output().filter(|_| self.files.is_some()))
            .map(crate::backend::speakers::Speakers::open);
        let mut clock = Clock::default();
        let play = move |frame: &mut Frame| {
            for &event in frame.events {
                if event == DeviceEvent::Down(Key::Escape.into())
                    && cfg!(not(target_family = "wasm"))
                {
                    frame.quit();
                } else if event == DeviceEvent::Up(Key::F11.into()) {
                    frame.set_fullscreen(!frame.is_fullscreen());
                }
                self.handle(event);
            }
            (0..clock.advance(frame.seconds)).for_each(|_| self.tick());
            frame.show(self.draw());
            self.take_errors().iter().for_each(crate::backend::report);
        };
        Ok(window::run(config, play).map(drop)?)
    }
}
