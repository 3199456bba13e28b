//! All that the editor can be told to do, each with its name, its picture and its key.

use bb_engine::input::{Controls, Key, Source};

/// What a press on the level does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Erase,
    Pick,
    Select,
    Link,
    Pan,
    Path,
    Paste,
    Reach,
}

impl Tool {
    /// Whether it puts down what is in hand.
    pub(super) fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Fill)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Use(Tool),
    Menu,
    Undo,
    Redo,
    Palette,
    Save,
    Open,
    Share,
    Play,
    PlayHere,
    Settings,
    Problems,
    Solver,
    ZoomIn,
    ZoomOut,
    ToHero,
    ToEnd,
    Help,
    Form,
    Flip,
    Turn,
    Copy,
    Cut,
    Delete,
    SelectAll,
    Done,
}

/// How an action is shown.
pub(super) struct Sign {
    pub action: Action,
    /// The tag of its picture in the sheet `editor`.
    pub icon: &'static str,
    pub name: &'static str,
    pub key: &'static str,
    pub help: &'static str,
}

const fn sign(action: Action, [icon, name, key, help]: [&'static str; 4]) -> Sign {
    Sign { action, icon, name, key, help }
}

#[rustfmt::skip]
pub(super) static SIGNS: [Sign; 37] = {
    use Action::*;
    use Tool::*;
    [
        sign(Use(Brush), ["brush", "Brush", "B", "Drag to paint. Drag a thing to move it."]),
        sign(Use(Line), ["line", "Line", "L", "Drag from one end to the other."]),
        sign(Use(Rectangle), ["rectangle", "Rectangle", "R", "Drag from one corner to the other."]),
        sign(Use(Fill), ["fill", "Fill", "G", "Fills an area. Water rises as high as you press."]),
        sign(Use(Erase), ["erase", "Erase", "E", "Start on a thing to erase things alone."]),
        sign(Use(Pick), ["pick", "Pick", "I", "Takes what you press on in hand."]),
        sign(Use(Select), ["select", "Select", "V", "Drag a box or press a thing. Then drag to move it."]),
        sign(Use(Link), ["link", "Link", "K", "Drag from a lever or the like to what it should work."]),
        sign(Use(Pan), ["pan", "Pan", "H", "Drag the view. A + at an edge makes the level larger."]),
        sign(Use(Path), ["path", "Path", "N", "Press to add a point, or on one to remove it. The first closes the path."]),
        sign(Use(Reach), ["reach", "Jump reach", "J", "Press a cell to see how far a jump from it goes."]),
        sign(Palette, ["palette", "All parts", "C", "Terrain, enemies, machines and all else that a level can hold."]),
        sign(Form, ["form", "Edit", "Enter", "What it does, and its properties."]),
        sign(Flip, ["flip", "Flip", "F", "Exchanges left and right."]),
        sign(Turn, ["turn", "Turn", "T", "Turns it a quarter clockwise."]),
        sign(Delete, ["delete", "Delete", "Del", "Takes it out of the level."]),
        sign(Copy, ["copy", "Copy", "Ctrl+C", "Takes a copy in hand, to put down elsewhere."]),
        sign(Cut, ["copy", "Cut", "Ctrl+X", "Takes it in hand, to put down elsewhere."]),
        sign(Use(Paste), ["copy", "Paste", "Ctrl+V", "Press to put the copy down, as often as you like."]),
        sign(SelectAll, ["select", "Select all", "Ctrl+A", "Selects the whole level."]),
        sign(Undo, ["undo", "Undo", "Ctrl+Z", "Takes back the last change."]),
        sign(Redo, ["redo", "Redo", "Ctrl+Y", "Makes it again."]),
        sign(Save, ["save", "Save", "Ctrl+S", "Keeps the level."]),
        sign(Open, ["save", "Open", "Ctrl+O", "Opens another level."]),
        sign(Play, ["play", "Play", "P", "Plays from the start. The same key comes back."]),
        sign(PlayHere, ["play_here", "Play from here", "Tab", "Plays from the pointer, or the middle of the view."]),
        sign(Problems, ["problems", "Problems", "M", "Lists what is wrong, and goes there."]),
        sign(Solver, ["solver", "Solver", "O", "Shows a way to win, and places with no way out."]),
        sign(Settings, ["settings", "Level", "U", "Its name, theme and size."]),
        sign(ZoomIn, ["zoom_in", "Zoom in", "+", "Or pinch, or hold Ctrl and turn the wheel."]),
        sign(ZoomOut, ["zoom_out", "Zoom out", "-", "Or pinch, or hold Ctrl and turn the wheel."]),
        sign(ToHero, ["pan", "To the hero", "Home", "Takes the view to where the level starts."]),
        sign(ToEnd, ["pan", "To the far end", "End", "Takes the view to the right edge."]),
        sign(Help, ["help", "Help", "F1", "All the keys, buttons and gestures."]),
        sign(Menu, ["menu", "Menu", "Esc", "New, open, save as, and the way out."]),
        sign(Share, ["share", "Share", "", "Gives a code or a link that holds the whole level."]),
        sign(Done, ["done", "Done", "", "Puts it away."]),
    ]
};

impl Action {
    pub(super) fn sign(self) -> &'static Sign {
        SIGNS.iter().find(|sign| sign.action == self).expect("each action has a sign")
    }

    /// What a key means. A letter goes by its mark, so Ctrl+Z is where the layout has Z.
    pub(super) fn of_key(key: Key, controls: &Controls) -> Option<Self> {
        let mark = controls.label(key.into());
        let name = match key {
            _ if mark.len() == 1
                && mark.chars().all(|it| it.is_ascii_alphabetic() || "+-".contains(it)) =>
            {
                mark
            }
            Key::Minus | Key::KeypadSubtract => "-".into(),
            Key::Equal | Key::KeypadAdd => "+".into(),
            Key::Backspace | Key::Delete => "Del".into(),
            Key::Escape => "Esc".into(),
            _ => Source::from(key).name(),
        };
        let name = match is_control(controls) {
            true if name == "Z" && is_shift(controls) => "Ctrl+Y".into(),
            true => format!("Ctrl+{name}"),
            false => name,
        };
        SIGNS.iter().find(|sign| sign.key == name).map(|sign| sign.action)
    }
}

fn is_any_down(keys: &[Key], controls: &Controls) -> bool {
    keys.iter().any(|&key| controls.is_down(key.into()))
}

/// Whether Ctrl, or a Mac's Command, is held.
pub(super) fn is_control(controls: &Controls) -> bool {
    is_any_down(&[Key::LeftControl, Key::RightControl, Key::LeftSuper, Key::RightSuper], controls)
}

pub(super) fn is_shift(controls: &Controls) -> bool {
    is_any_down(&[Key::LeftShift, Key::RightShift], controls)
}

pub(super) fn is_alt(controls: &Controls) -> bool {
    is_any_down(&[Key::LeftAlt, Key::RightAlt], controls)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_actions_share_a_key_and_none_takes_one_that_pans() {
        let mut keys = Vec::from_iter(SIGNS.iter().map(|it| it.key).filter(|key| !key.is_empty()));
        keys.extend(["W", "A", "S", "D"]);
        assert_eq!(std::collections::BTreeSet::from_iter(&keys).len(), keys.len());
    }
}
