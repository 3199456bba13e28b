//! Copying text for other programs, and asking for theirs.

/// The system's clipboard, as a scene asks things of it. The window sees to them after the frame.
///
/// ```
/// use bb_engine::app::{App, Go, Menu};
/// use bb_engine::{files::Memory, input::{DeviceEvent, Key}};
///
/// let menu = Menu::new("Seed 4711").row("Copy", |context| {
///     context.clipboard.copy("4711");
///     Go::Stay
/// });
/// let mut app = App::new("Hello", Memory::default(), menu);
/// app.handle(DeviceEvent::Down(Key::Enter.into()));
/// assert_eq!(app.context().clipboard.copied(), Some("4711"));
/// ```
#[derive(Debug, Default)]
pub struct Clipboard {
    pub(super) copied: Option<String>,
    pub(super) wants_paste: bool,
}

impl Clipboard {
    /// Puts text on it. A browser that forbids this shows the text for the player to copy.
    pub fn copy(&mut self, text: impl Into<String>) {
        self.copied = Some(text.into());
    }

    /// Has its text typed in a later frame, as Ctrl+V does. A browser may first ask the player.
    pub fn paste(&mut self) {
        self.wants_paste = true;
    }

    /// The text that no window has taken yet. An app with none keeps the last, for a test to read.
    pub fn copied(&self) -> Option<&str> {
        self.copied.as_deref()
    }
}
