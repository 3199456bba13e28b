//! The mouse, the keys, fingers and a pad, as strokes and actions.

use bb_engine::app::{Context, Go};
use bb_engine::input::{Controls, DeviceEvent, Key, Mouse, Pad, Source};
use bb_engine::prelude::*;
use bb_engine::ui::{Gesture, Gestures};

use super::Editor;
use super::action::{Action, Tool, is_alt, is_control, is_shift};
use super::camera::WINDOW;
use super::cells::{area_of, cell_at};
use super::stroke::Work;
use crate::rules::TILE;

/// Pixels of the screen that the view moves by in a tick of a held key, and in a notch of the wheel.
const PAN_SPEED: i32 = 6;
const NOTCH: i32 = 32;
/// A stroke that comes this near a toolbar takes the view along.
const BRINK: i32 = 4;
/// What is held repeats after this many ticks, then every so many, and twice as often from the last on.
const REPEAT: [u32; 3] = [14, 4, 50];

const PAN_KEYS: [(Dir, [Key; 2], Pad); 4] = [
    (Dir::Left, [Key::Left, Key::A], Pad::RightStickLeft),
    (Dir::Right, [Key::Right, Key::D], Pad::RightStickRight),
    (Dir::Up, [Key::Up, Key::W], Pad::RightStickUp),
    (Dir::Down, [Key::Down, Key::S], Pad::RightStickDown),
];
const CURSOR: [(Dir, [Pad; 2]); 4] = [
    (Dir::Left, [Pad::Left, Pad::StickLeft]),
    (Dir::Right, [Pad::Right, Pad::StickRight]),
    (Dir::Up, [Pad::Up, Pad::StickUp]),
    (Dir::Down, [Pad::Down, Pad::StickDown]),
];
#[rustfmt::skip]
const SLOT_KEYS: [Key; 10] = [
    Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5,
    Key::Digit6, Key::Digit7, Key::Digit8, Key::Digit9, Key::Digit0,
];

/// What is known of the devices.
pub(super) struct Input {
    /// The mouse, the last finger or a pad's cursor, on the screen.
    pub pointer: IVec2,
    /// Whether a pad is working the toolbars, and not the level.
    pub is_in_bars: bool,
    /// Whether the widgets' cursor has yet to be put in its first place.
    pub is_fresh: bool,
    gestures: Gestures,
    /// The ticks for which a pad has held some direction.
    steered: Ticks,
    /// An undo or a redo that is being held, and for how long it has been.
    held: Option<(Source, Action, Ticks)>,
    /// The keys that were pressed to pan, and not as part of a shortcut.
    panning: Vec<Key>,
}

impl Default for Input {
    fn default() -> Self {
        let (is_in_bars, is_fresh, gestures, steered, held, panning) = Default::default();
        Self { pointer: WINDOW.centre(), is_in_bars, is_fresh, gestures, steered, held, panning }
    }
}

fn is_due(Ticks(held): Ticks) -> bool {
    let [first, every, faster] = REPEAT;
    held >= first && held.is_multiple_of(if held < faster { every } else { every / 2 })
}

impl Editor {
    /// Takes what is for the level, and leaves what is for the toolbars or a panel.
    pub(super) fn hear(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        let (strip, is_open) = (self.strip_area(), self.panel.is_none());
        let is_canvas =
            |at| is_open && WINDOW.contains(at) && !strip.is_some_and(|it| it.contains(at));
        if let Some(gesture) = self.input.gestures.hear(event, is_canvas) {
            self.gesture(gesture, context.controls());
            let begins = matches!(gesture, Gesture::Press(..) | Gesture::Cancel);
            return begins.then_some(Go::Stay);
        }
        match event {
            _ if !is_open => self.search(event).then_some(Go::Stay),
            DeviceEvent::Wheel(notches) => {
                self.wheel(notches, context.controls());
                Some(Go::Stay)
            }
            DeviceEvent::Down(Source::Key(key)) => Some(self.key(key, context)),
            DeviceEvent::Down(Source::Pad(pad)) if self.input.is_in_bars => {
                self.input.is_in_bars = !matches!(pad, Pad::East | Pad::Select);
                (!self.input.is_in_bars).then_some(Go::Stay)
            }
            DeviceEvent::Down(Source::Pad(pad)) => Some(self.pad(pad, context)),
            DeviceEvent::Up(Source::Pad(Pad::South | Pad::West)) | DeviceEvent::FocusLost => {
                self.release();
                None
            }
            _ => None,
        }
    }

    fn gesture(&mut self, gesture: Gesture, controls: &Controls) {
        match gesture {
            Gesture::Hover(at) => self.input.pointer = at,
            Gesture::Press(at, button) => {
                (self.input.pointer, self.input.is_in_bars) = (at, false);
                let tool = match button {
                    Mouse::Middle => Tool::Pan,
                    Mouse::Right => Tool::Erase,
                    Mouse::Left if controls.is_down(Key::Space.into()) => Tool::Pan,
                    Mouse::Left if is_alt(controls) => Tool::Pick,
                    Mouse::Left if is_control(controls) => Tool::Select,
                    Mouse::Left if is_shift(controls) && self.tool == Tool::Brush => {
                        Tool::Rectangle
                    }
                    Mouse::Left => self.tool,
                };
                if tool == Tool::Select || tool == Tool::Erase && self.tool == Tool::Path {
                    self.tool = Tool::Select;
                }
                self.press(tool, is_shift(controls), false);
            }
            Gesture::Drag(at) => {
                self.input.pointer = at;
                self.drag();
            }
            Gesture::Release => self.release(),
            Gesture::Cancel => self.cancel(),
            Gesture::Pinch { about, by, scale } => self.camera.pinch(about, by, scale),
            Gesture::PinchEnd(about) => self.camera.step_zoom(about, 0),
        }
    }

    /// The wheel of a mouse has one axis, which goes sideways in a level that is all in view from top to bottom.
    fn wheel(&mut self, notches: IVec2, controls: &Controls) {
        let notches = notches.clamp(IVec2::splat(-20), IVec2::splat(20));
        if is_control(controls) {
            return self.camera.step_zoom(self.input.pointer, -notches.y.signum());
        }
        let is_low = self.camera.on_screen(self.document().tiles.bounds()).h <= WINDOW.h;
        let sideways = ivec2(notches.x + notches.y, 0);
        self.camera.pan(-NOTCH * if is_shift(controls) || is_low { sideways } else { notches });
        self.drag();
    }

    fn key(&mut self, key: Key, context: &mut Context) -> Go {
        self.input.is_in_bars = false;
        let arrow = PAN_KEYS.iter().find(|way| way.1[0] == key);
        let action = match Action::of_key(key, context.controls()) {
            Some(Action::Menu) if self.stroke.is_some() => {
                self.cancel();
                return Go::Stay;
            }
            Some(Action::Menu) if self.is_busy() => Action::Done,
            Some(Action::Form) if self.tool == Tool::Path => Action::Done,
            Some(action) => action,
            None => {
                let nudges = self.tool == Tool::Select
                    && !self.selection.is_empty()
                    && self.stroke.is_none();
                match (SLOT_KEYS.iter().position(|&it| it == key), arrow) {
                    (Some(slot), _) => self.take_slot(slot),
                    (_, Some(arrow)) if nudges => self.nudge(arrow.0),
                    _ if is_control(context.controls()) => {}
                    _ => self.input.panning.push(key),
                }
                return Go::Stay;
            }
        };
        self.act(key.into(), action, context)
    }

    fn pad(&mut self, pad: Pad, context: &mut Context) -> Go {
        if let Some(&(way, _)) = CURSOR.iter().find(|way| way.1.contains(&pad)) {
            self.input.steered = Ticks::ZERO;
            self.steer(way.vec());
        }
        let action = match pad {
            Pad::East if self.stroke.is_some() => {
                self.cancel();
                return Go::Stay;
            }
            Pad::East if self.is_busy() => Action::Done,
            Pad::East if self.tool != Tool::Brush => Action::Use(Tool::Brush),
            Pad::East => Action::Menu,
            Pad::North if self.can(Action::Form) => Action::Form,
            Pad::North => Action::Palette,
            Pad::LeftTrigger => Action::Undo,
            Pad::RightTrigger => Action::Redo,
            Pad::Start => Action::Play,
            Pad::LeftThumb => Action::PlayHere,
            Pad::RightThumb if self.camera.zoom() < 1.0 => Action::ZoomIn,
            Pad::RightThumb => Action::ZoomOut,
            _ if self.stroke.is_some() => return Go::Stay,
            _ => {
                match pad {
                    Pad::South => self.press(self.tool, false, true),
                    Pad::West if self.tool != Tool::Path => self.press(Tool::Erase, false, true),
                    Pad::LeftShoulder => self.take_slot(self.palette.slot_beside(-1)),
                    Pad::RightShoulder => self.take_slot(self.palette.slot_beside(1)),
                    Pad::Select => (self.input.is_in_bars, self.input.is_fresh) = (true, true),
                    _ => {}
                }
                return Go::Stay;
            }
        };
        self.act(pad.into(), action, context)
    }

    fn act(&mut self, source: Source, action: Action, context: &mut Context) -> Go {
        let repeats = matches!(action, Action::Undo | Action::Redo);
        self.input.held = repeats.then_some((source, action, Ticks::ZERO));
        self.perform(action, Some(self.input.pointer).filter(|&at| WINDOW.contains(at)), context)
    }

    /// Takes up what is in a slot of the top bar, and a tool to paint it with.
    pub(super) fn take_slot(&mut self, slot: usize) {
        self.release();
        self.palette.take_slot(slot);
        self.take_tool(self.painter);
        self.said.1 = Ticks::ZERO;
    }

    /// Moves a pad's cursor by some cells. It can go one outside the level, where an edge is dragged from.
    fn steer(&mut self, cells: IVec2) {
        let room = self.room().grown(TILE);
        let point = area_of(cell_at(self.pointed()).offset(cells)).centre();
        let point = point.clamp(room.min() + TILE / 2, room.max() - TILE / 2);
        if !matches!(&self.stroke, Some(stroke) if matches!(stroke.work, Work::Pan(_))) {
            self.camera.follow(point);
        }
        self.input.pointer = self.camera.to_screen(point).clamp(WINDOW.min(), WINDOW.max() - 1);
        self.drag();
    }

    /// The level's bounds, with any more that an edge has been dragged out to.
    fn room(&self) -> Rect {
        let tiles = &self.document().tiles;
        let dragged = self.stroke.as_ref().and_then(|stroke| stroke.bounds(tiles));
        dragged.map_or(tiles.bounds(), |it| it.union(tiles.bounds()).grown(2 * TILE))
    }

    /// Does a tick's share of all that goes on for as long as it is held.
    pub(super) fn follow_held(&mut self, context: &mut Context) {
        let controls = context.controls();
        let is_down = |source: Source| controls.is_down(source);
        self.input.panning.retain(|&key| is_down(key.into()));
        self.input.held.take_if(|held| !is_down(held.0));
        if self.panel.is_none() && !self.input.is_in_bars {
            let steers = CURSOR.iter().filter(|way| way.1.iter().any(|&pad| is_down(pad.into())));
            let cells: IVec2 = steers.map(|way| way.0.vec()).sum();
            self.input.steered.count_up();
            if cells != IVec2::ZERO && is_due(self.input.steered) {
                self.steer(cells);
            }
            let is_held = |way: &&(Dir, [Key; 2], Pad)| {
                is_down(way.2.into()) || way.1.iter().any(|key| self.input.panning.contains(key))
            };
            let way = PAN_KEYS.iter().filter(is_held).map(|way| way.0.vec()).sum::<IVec2>()
                + self.brink();
            self.camera.pan(-way * PAN_SPEED * if is_shift(controls) { 3 } else { 1 });
        }
        // An edge that is being dragged must not move the view under the pointer.
        if !matches!(&self.stroke, Some(stroke) if matches!(stroke.work, Work::Edge(_))) {
            self.camera.stay_on(self.edits.document().tiles.bounds());
        }
        self.drag();
        if let Some((_, action, age)) = &mut self.input.held {
            age.count_up();
            if let Some(action) = Some(*action).filter(|_| is_due(*age) && age.0 > 2 * REPEAT[0]) {
                _ = self.perform(action, None, context);
            }
        }
    }

    /// The way in which a stroke has reached the toolbars.
    fn brink(&self) -> IVec2 {
        let goes_on = |work: &Work| !matches!(work, Work::Pan(_) | Work::Done | Work::Pick);
        let is_drawn_out =
            self.stroke.as_ref().is_some_and(|it| goes_on(&it.work) && it.from != it.to);
        let (inner, at) = (WINDOW.grown(-BRINK), self.input.pointer);
        (at - at.clamp(inner.min(), inner.max())).signum() * i32::from(is_drawn_out)
    }
}
