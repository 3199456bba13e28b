//! Someone at the devices of an app.

use bb_engine::app::App;
use bb_engine::input::{DeviceEvent, Mouse, Source};

pub trait Driver {
    fn frame(&mut self, events: &[DeviceEvent]) -> &mut Self;

    /// Draws the frame. If `BB_SHOTS` names a folder it is saved there.
    fn look(&mut self, name: &str) -> image::RgbaImage;

    fn wait(&mut self, frames: u32) -> &mut Self {
        (0..frames).fold(self, |app, _| app.frame(&[]))
    }

    fn down(&mut self, source: impl Into<Source>) -> &mut Self {
        self.frame(&[DeviceEvent::Down(source.into())])
    }

    fn up(&mut self, source: impl Into<Source>) -> &mut Self {
        self.frame(&[DeviceEvent::Up(source.into())])
    }

    fn tap<S: Into<Source> + Copy>(&mut self, sources: &[S]) -> &mut Self {
        sources.iter().fold(self, |app, &source| app.down(source).up(source))
    }

    fn click(&mut self, x: i32, y: i32) -> &mut Self {
        self.frame(&[DeviceEvent::Pointer((x, y).into())]).tap(&[Mouse::Left])
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.frame(&Vec::from_iter(text.chars().map(DeviceEvent::Typed)))
    }
}

impl Driver for App {
    fn frame(&mut self, events: &[DeviceEvent]) -> &mut Self {
        self.advance(1.0 / 60.0, events);
        self
    }

    fn look(&mut self, name: &str) -> image::RgbaImage {
        let picture = self.draw().to_image();
        if let Some(folder) = std::env::var_os("BB_SHOTS") {
            picture.save(std::path::Path::new(&folder).join(name).with_extension("png")).unwrap();
        }
        picture
    }
}
