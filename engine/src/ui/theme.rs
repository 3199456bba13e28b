//! How the widgets look and sound.

use crate::audio::Sound;
use crate::draw::{Colour, Pen, Picture, TextStyle};
use crate::geom::Rect;
use crate::time::Ticks;

/// The colours, pictures and sounds of all menus. Change a few: `Theme { accent, ..Theme::DUSK }`.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// Shadows, outlines and the inside of a text field.
    pub ink: Colour,
    /// The inside of a panel.
    pub fill: Colour,
    /// Rules, and keys that are at rest.
    pub line: Colour,
    /// What is empty or cannot be used.
    pub faint: Colour,
    /// A panel's border, and text that matters less.
    pub quiet: Colour,
    /// Text.
    pub text: Colour,
    /// Headings, and the text under the cursor.
    pub accent: Colour,
    /// Gauges, scroll bars and small headings.
    pub gauge: Colour,
    /// The text of a fault.
    pub fault: Colour,
    /// The top edge, face and bottom edge of the bar under the cursor.
    pub highlight: [Colour; 3],
    /// The same of the band that holds a heading.
    pub band: [Colour; 3],
    /// A sheet of icons of 14 x 14 px, anchored at their top left. Any of the tags `cursor`, `warning`,
    /// `north`, `east`, `south` and `west` takes the place of a plain shape.
    pub sheet: Option<&'static str>,
    /// Those that the game has no file for are left out.
    pub sounds: MenuSounds,
}

/// What a menu plays.
#[derive(Clone, Copy, Debug)]
pub struct MenuSounds {
    /// The cursor, a slider or the caret has moved.
    pub moved: Sound<'static>,
    /// Something has been chosen.
    pub confirm: Sound<'static>,
    /// The player has gone back.
    pub back: Sound<'static>,
    /// Something cannot be done.
    pub refuse: Sound<'static>,
    /// The game has been paused.
    pub pause: Sound<'static>,
    /// A transition has begun.
    pub transition: Sound<'static>,
}

impl Theme {
    /// Dark panels with gold headings. Its sounds are `menu_move`, `menu_confirm`, `menu_back`,
    /// `menu_refuse`, `pause` and `menu_wipe`.
    pub const DUSK: Self = Self {
        ink: Colour::hex(0x14101f),
        fill: Colour::hex(0x2a2540),
        line: Colour::hex(0x454263),
        faint: Colour::hex(0x6b6d8c),
        quiet: Colour::hex(0x9a9fb5),
        text: Colour::hex(0xfffbef),
        accent: Colour::hex(0xffe873),
        gauge: Colour::hex(0x8fd6f0),
        fault: Colour::hex(0xff8585),
        highlight: [Colour::hex(0x2f76c4), Colour::hex(0x27468f), Colour::hex(0x1c2459)],
        band: [Colour::hex(0xa35bc7), Colour::hex(0x6a3391), Colour::hex(0x3d1f57)],
        sheet: None,
        sounds: MenuSounds {
            moved: Sound::new("menu_move").vary(0.02),
            confirm: Sound::new("menu_confirm").vary(0.0),
            back: Sound::new("menu_back").vary(0.0),
            refuse: Sound::new("menu_refuse").vary(0.0),
            pause: Sound::new("pause").vary(0.0),
            transition: Sound::new("menu_wipe"),
        },
    };

    /// Text of a colour, for on a panel.
    pub const fn style(&self, colour: Colour) -> TextStyle {
        TextStyle::new(colour).shadowed(self.ink)
    }

    /// Text of a colour that can be read over anything.
    pub const fn outlined(&self, colour: Colour) -> TextStyle {
        TextStyle::new(colour).outlined(self.ink)
    }

    /// Draws a framed box with cut corners, to put text on.
    pub fn frame(&self, pen: &mut Pen<'_>, area: Rect) {
        for (inset, colour) in [(0, self.ink), (1, self.quiet), (2, self.fill)] {
            let Rect { x, y, w, h } = area.grown(-inset);
            pen.rect(Rect::new(x + 1, y, w - 2, h), colour);
            pen.rect(Rect::new(x, y + 1, w, h - 2), colour);
        }
    }

    /// An icon of the theme's sheet, if it has that tag.
    pub fn icon(&self, pen: &mut Pen<'_>, tag: &str, age: Ticks) -> Option<Picture> {
        let sheet = pen.sheets().get(self.sheet?);
        let animation = pen.sheets().find_animation(sheet, tag)?;
        Some(pen.sheets().play(animation, age))
    }
}

pub(super) fn bevelled(pen: &mut Pen<'_>, area: Rect, [light, middle, dark]: [Colour; 3]) {
    pen.rect(Rect::new(area.x, area.y + 1, area.w, area.h - 2), middle);
    pen.rect(Rect::new(area.x + 1, area.y, area.w - 2, 1), light);
    pen.rect(Rect::new(area.x + 1, area.bottom() - 1, area.w - 2, 1), dark);
}
