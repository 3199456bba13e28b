//! The card into which a level's code or link is pasted.

use bb_engine::app::{Context, Go, Scene};
use bb_engine::files::FileError;
use bb_engine::input::DeviceEvent;
use bb_engine::limits;
use bb_engine::ui::{Command, Ui};

use crate::level::{Level, code};
use crate::view::lettering::{THEME, sentence};

const WIDTH: i32 = 280;
const HELP: &str = "Copy a level's code or link, and paste it here.";

type Then = Box<dyn Fn(Level, &mut Context) -> Result<Go, FileError>>;

/// It goes on as soon as it has been given a whole code.
pub struct EnterCode {
    text: String,
    /// What has come in this frame.
    pasted: String,
    complaint: Option<String>,
    then: Then,
}

impl EnterCode {
    /// `then` is where a level leads from this card.
    pub(crate) fn new(
        then: impl Fn(Level, &mut Context) -> Result<Go, FileError> + 'static,
    ) -> Self {
        Self { text: String::new(), pasted: String::new(), complaint: None, then: Box::new(then) }
    }

    /// The same, as if this had been pasted.
    pub(crate) fn given(self, text: String) -> Self {
        Self { pasted: text, ..self }
    }

    /// What is wrong with the code so far.
    pub fn complaint(&self) -> Option<&str> {
        self.complaint.as_deref()
    }

    fn read(&mut self, context: &mut Context) -> Result<Go, String> {
        let pasted = std::mem::take(&mut self.pasted);
        let is_full = pasted.chars().count() == limits::PASTE;
        // A code that was sent as two messages is pasted as two.
        if code::Contents::decode(&pasted) != Err(code::CodeError::Missing) {
            self.text.clear();
        }
        self.text += &pasted;
        match code::Contents::decode(&self.text) {
            Err(code::CodeError::CutShort { .. }) if is_full => {
                Err("the code is too large to paste; save it as a .txt file, and open that".into())
            }
            Err(why) => Err(why.to_string()),
            Ok(_) => Level::from_code(&self.text)
                .and_then(|level| (self.then)(level, context))
                .map_err(|fault| format!("this version cannot play its level: {}", fault.cause)),
        }
    }
}

impl Scene for EnterCode {
    fn event(&mut self, event: DeviceEvent, _: &mut Context) -> Option<Go> {
        let DeviceEvent::Typed(character) = event else { return None };
        self.pasted.push(character);
        Some(Go::Stay)
    }

    fn work(&mut self, context: &mut Context) -> Go {
        // Keys that work the menu type too, one at a time.
        if self.pasted.chars().nth(1).is_none() {
            self.pasted.clear();
            return Go::Stay;
        }
        self.read(context).unwrap_or_else(|why| {
            self.complaint = Some(sentence(&why));
            context.audio.play(THEME.sounds.refuse);
            Go::Stay
        })
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let is_left = ui.card("Enter a code", WIDTH, |ui| {
            ui.label(HELP);
            if let Some(complaint) = &self.complaint {
                ui.styled(complaint, THEME.style(THEME.fault));
            }
            ui.rule();
            if ui.button("Paste") {
                context.clipboard.paste();
            }
            ui.button("Back")
        });
        if ui.take(Command::Erase) {
            (self.text, self.complaint) = Default::default();
        }
        ui.footer("Choose", "Back");
        if is_left || ui.back() { Go::Back } else { Go::Stay }
    }
}
