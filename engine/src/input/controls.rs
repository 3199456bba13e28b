//! Bindings, and the latch that hands each press to exactly one tick.

use std::collections::VecDeque;

use super::analog::Analog;
use super::labels::Labels;
use super::{Button, Buttons, Device, DeviceEvent, InputValue, Mouse, Pad, PadEvent, PlayerInput};
use super::{Source, Stick, TouchPhase};
use crate::geom::{IVec2, Vec2, Viewport};

/// Turns device events into what one player gives to each tick.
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
    takes_sticks: bool,
    takes_pointer: bool,
    down: Vec<Source>,
    analog: Analog,
    /// On the screen, and the way from there to the world.
    pointer: Option<IVec2>,
    viewport: Viewport,
    /// The finger that stands in for the mouse.
    finger: Option<u8>,
    values: VecDeque<(InputValue, i32)>,
    labels: Labels,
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
    /// Adds keys, pad buttons or mouse buttons to those that work a button.
    pub fn bind<S: Into<Source>>(
        mut self,
        button: Button,
        sources: impl IntoIterator<Item = S>,
    ) -> Self {
        let at = self.buttons().position(|it| it == button);
        let at = at.unwrap_or_else(|| {
            self.latches.push(Latch { button, sources: Vec::new(), waiting: 0, held: false });
            self.latches.len() - 1
        });
        for source in sources.into_iter().map(Into::into) {
            if !self.latches[at].sources.contains(&source) {
                self.latches[at].sources.push(source);
            }
        }
        self
    }

    /// What is bound to a button, in the order of binding.
    pub fn sources(&self, button: Button) -> &[Source] {
        self.latches.iter().find(|latch| latch.button == button).map_or(&[], |latch| &latch.sources)
    }

    /// Puts both sticks and the triggers in each tick's input, less their dead zones.
    #[must_use]
    pub fn with_sticks(self) -> Self {
        Self { takes_sticks: true, ..self }
    }

    /// Puts the mouse's place in each tick's input, until the right stick is used to aim. A finger
    /// on the view is then a mouse with its left button down.
    #[must_use]
    pub fn with_pointer(self) -> Self {
        Self { takes_pointer: true, ..self }
    }

    /// Whether it was made [`with_pointer`](Self::with_pointer).
    pub fn takes_pointer(&self) -> bool {
        self.takes_pointer
    }

    /// The buttons, in the order of binding.
    pub fn buttons(&self) -> impl Iterator<Item = Button> + Clone {
        self.latches.iter().map(|latch| latch.button)
    }

    /// Whether a key or the like works any button.
    pub fn is_bound(&self, source: Source) -> bool {
        self.all_sources().any(|bound| bound == source)
    }

    /// Whether a key or the like is down.
    pub fn is_down(&self, source: Source) -> bool {
        self.down.contains(&source)
    }

    /// The device that was last pressed.
    pub fn device(&self) -> Device {
        self.labels.device
    }

    /// Whether that is a touch screen.
    pub fn is_touch(&self) -> bool {
        self.labels.is_touch
    }

    /// A short name for a prompt. A key is named as the player's own layout marks it.
    pub fn label(&self, source: Source) -> String {
        self.labels.of(source)
    }

    /// What a prompt names for a button: its bindings on the device in hand or, with none there, all.
    pub fn prompted(&self, button: Button) -> impl Iterator<Item = Source> {
        let device = self.device();
        let has_own = self.sources_on(button, device).next().is_some();
        self.sources(button).iter().copied().filter(move |it| !has_own || it.device() == device)
    }

    /// The [`label`](Self::label) of each of those. A touch screen's buttons bear their own names.
    pub fn labels(&self, button: Button) -> Vec<String> {
        let is_arrow =
            |it: &Source| matches!(it, Source::Pad(Pad::Left | Pad::Right | Pad::Up | Pad::Down));
        if self.is_touch() {
            let arrow = self.prompted(button).find(is_arrow);
            return vec![arrow.map_or_else(|| button.title(), |arrow| self.label(arrow))];
        }
        self.prompted(button).map(|source| self.label(source)).collect()
    }

    pub(super) fn sources_on(
        &self,
        button: Button,
        device: Device,
    ) -> impl Iterator<Item = Source> {
        self.sources(button).iter().copied().filter(move |source| source.device() == device)
    }

    pub(super) fn all_sources(&self) -> impl Iterator<Item = Source> {
        self.latches.iter().flat_map(|latch| latch.sources.iter().copied())
    }

    /// The same controls, with only some of their bindings.
    pub(super) fn only(&self, keeps: impl Fn(Source) -> bool) -> Self {
        let mut fewer = self.clone();
        fewer.latches.iter_mut().for_each(|latch| latch.sources.retain(|&source| keeps(source)));
        fewer
    }

    /// Takes the bindings of other controls, and keeps all that it knows of the devices.
    pub fn rebind(&mut self, other: &Self) {
        self.latches.clone_from(&other.latches);
        (self.takes_sticks, self.takes_pointer) = (other.takes_sticks, other.takes_pointer);
        self.forget_presses();
    }

    /// Takes in one event.
    pub fn handle(&mut self, event: DeviceEvent) {
        self.labels.handle(event);
        match event {
            DeviceEvent::Down(source) => self.press(source),
            DeviceEvent::Up(source) => self.release(source),
            DeviceEvent::Pointer(at) => self.pointer = Some(at),
            DeviceEvent::Touch(finger, phase, at) if self.takes_pointer => {
                self.touch(finger, phase, at)
            }
            DeviceEvent::Pad(pad, PadEvent::Axis(axis, lean)) => {
                self.analog.set(pad, axis, lean);
                self.pointer.take_if(|_| self.analog.stick(Stick::Right) != Vec2::ZERO);
            }
            DeviceEvent::Pad(pad, PadEvent::Disconnected) => self.analog.forget(pad),
            DeviceEvent::FocusLost => self.let_go(),
            _ => {}
        }
    }

    fn press(&mut self, source: Source) {
        if !self.is_down(source) {
            self.down.push(source);
            for latch in &mut self.latches {
                latch.waiting += u32::from(latch.sources.contains(&source));
            }
        }
    }

    fn release(&mut self, source: Source) {
        self.down.retain(|&down| down != source);
    }

    fn touch(&mut self, finger: u8, phase: TouchPhase, at: IVec2) {
        if phase == TouchPhase::Began && self.finger.is_none() {
            self.finger = Some(finger);
            self.press(Mouse::Left.into());
        }
        if self.finger == Some(finger) {
            self.pointer = Some(at);
            if matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled) {
                self.finger = None;
                self.release(Mouse::Left.into());
            }
        }
    }

    pub(super) fn let_go(&mut self) {
        (self.down, self.finger) = Default::default();
        self.forget_presses();
    }

    /// Has a tick carry a value of the game's own. Several that are sent at once take a tick each.
    pub fn send(&mut self, name: InputValue, value: i32) {
        self.values.push_back((name, value));
    }

    /// Tells it what is in view, to place the pointer by: a frame's [`Viewport`] or, with no zoom, the
    /// point of the world at the top left corner.
    pub fn look_from(&mut self, view: impl Into<Viewport>) {
        self.viewport = view.into();
    }

    /// Drops the presses that no tick has seen, as on leaving a pause. What is down stays held.
    pub fn forget_presses(&mut self) {
        self.latches.iter_mut().for_each(|latch| latch.waiting = 0);
    }

    /// The whole input for the next tick. Call it, or [`Self::next_tick`], once a tick.
    pub fn next_input(&mut self) -> PlayerInput {
        let pointer = self.pointer.filter(|_| self.takes_pointer);
        let input = PlayerInput {
            pointer: pointer.map(|at| self.viewport.to_world(at)),
            value: self.values.pop_front(),
            ..self.next_tick().into()
        };
        if self.takes_sticks { self.analog.fill(input) } else { input }
    }

    /// The buttons for the next tick, for a game that reads nothing else.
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
