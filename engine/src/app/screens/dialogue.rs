//! Someone speaks, and may ask.

use crate::app::{Context, Go, Scene};
use crate::draw::TextStyle;
use crate::input::{InputValue, Player};
use crate::time::Ticks;
use crate::ui::{Panel, Speech, Ui};

/// The answers cannot be chosen for this long, so that a late jump does not choose one.
const GUARD: Ticks = Ticks(15);

/// A dialogue box over a game, which waits. An answer reaches the game in the next tick's input, so
/// replays and rewind have it too.
pub struct Dialogue {
    speech: Speech,
    question: Option<(InputValue, Vec<String>)>,
    spoken_for: Ticks,
    next: Option<Go>,
}

impl Dialogue {
    /// See [`Speech::new`].
    pub fn new(speaker: impl Into<String>, words: impl Into<String>) -> Self {
        let speech = Speech::new(speaker, words);
        Self { speech, question: None, spoken_for: Ticks::ZERO, next: None }
    }

    /// Ends it with a choice. The first player's `value` is then the place of the answer, from 0.
    #[must_use]
    pub fn asking(
        self,
        value: InputValue,
        answers: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let answers = Vec::from_iter(answers.into_iter().map(|answer| answer.to_string()));
        Self { question: (!answers.is_empty()).then_some((value, answers)), ..self }
    }

    /// Has it lead there and not back, such as to the next speaker by [`Go::replace`].
    #[must_use]
    pub fn then(self, next: Go) -> Self {
        Self { next: Some(next), ..self }
    }
}

impl Scene for Dialogue {
    fn tick(&mut self, _: &mut Context) -> Go {
        self.spoken_for.0 += u32::from(self.speech.is_spoken());
        Go::Stay
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let mut chosen = None;
        if let Some((value, answers)) = self.question.as_ref().filter(|_| self.spoken_for >= GUARD)
        {
            let widths = answers.iter().map(|answer| ui.font().measure(answer, TextStyle::PLAIN).x);
            let panel = Panel::new(widths.max().unwrap_or(0) + 60).top(8);
            ui.panel(panel, |ui| {
                ui.scroll(60, |ui| {
                    for (place, answer) in (0..).zip(answers) {
                        chosen = chosen.or(ui.button(answer).then_some((*value, place)));
                    }
                });
            });
        }
        let is_done = ui.dialogue(&mut self.speech) && self.question.is_none();
        if let Some((value, place)) = chosen {
            context.players.send(Player::FIRST, value, place);
        }
        if is_done || chosen.is_some() { self.next.take().unwrap_or(Go::Back) } else { Go::Stay }
    }
}
