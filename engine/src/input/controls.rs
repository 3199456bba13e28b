//! Bindings, and the latch that hands each press to exactly one tick.

use super::{Button, Buttons, DeviceEvent, Source};

/// Turns device events into the buttons that each tick holds.
///
/// A press is kept until a tick has seen it, and a tick with the button up comes between two
/// presses. So none is lost or doubled, however frames and ticks fall.
///
/// ```
/// use bb_engine::input::{Button, Controls, DeviceEvent, Key};
///
/// const JUMP: Button = Button::new(0, "jump");
/// let mut controls = Controls::default().bind(JUMP, [Key::Space, Key::Z]);
/// controls.handle(DeviceEvent::Down(Key::Z.into()));
/// controls.handle(DeviceEvent::Up(Key::Z.into()));
/// assert!(controls.next_tick().has(JUMP));
/// assert!(!controls.next_tick().has(JUMP));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Controls {
    latches: Vec<Latch>,
    down: Vec<Source>,
}

#[derive(Clone, Debug)]
struct Latch {
    button: Button,
    sources: Vec<Source>,
    /// Presses that no tick has seen yet.
    waiting: u32,
    /// Whether the last tick held the button.
    held: bool,
}

impl Controls {
    /// Adds keys or pad buttons to those that work a button.
    pub fn bind<S: Into<Source>>(
        mut self,
        button: Button,
        sources: impl IntoIterator<Item = S>,
    ) -> Self {
        let sources = sources.into_iter().map(Into::into);
        match self.latches.iter_mut().find(|latch| latch.button == button) {
            Some(latch) => latch.sources.extend(sources),
            None => self.latches.push(Latch {
                button,
                sources: sources.collect(),
                waiting: 0,
                held: false,
            }),
        }
        self
    }

    /// What is bound to a button, in the order of binding.
    pub fn sources(&self, button: Button) -> &[Source] {
        self.latches.iter().find(|latch| latch.button == button).map_or(&[], |latch| &latch.sources)
    }

    /// Takes in one event.
    pub fn handle(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::Down(source) if !self.down.contains(&source) => {
                self.down.push(source);
                for latch in &mut self.latches {
                    latch.waiting += u32::from(latch.sources.contains(&source));
                }
            }
            DeviceEvent::Up(source) => self.down.retain(|&down| down != source),
            DeviceEvent::FocusLost => {
                self.down.clear();
                self.forget_presses();
            }
            _ => {}
        }
    }

    /// Drops the presses that no tick has seen, as on leaving a pause. What is down stays held.
    pub fn forget_presses(&mut self) {
        self.latches.iter_mut().for_each(|latch| latch.waiting = 0);
    }

    /// The buttons for the next tick. Call it once a tick.
    pub fn next_tick(&mut self) -> Buttons {
        for latch in &mut self.latches {
            if latch.waiting > 0 {
                latch.held = !latch.held;
                latch.waiting -= u32::from(latch.held);
            } else {
                latch.held = latch.sources.iter().any(|source| self.down.contains(source));
            }
        }
        self.latches.iter().filter(|latch| latch.held).map(|latch| latch.button).collect()
    }
}
