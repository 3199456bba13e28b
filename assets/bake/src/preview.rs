//! A contact sheet, for judging art enlarged and against the grounds it will be seen on.

use crate::{Canvas, Colour, Sheet};

/// Clear pixels round each frame.
const GAP: i32 = 2;
/// The colour between frames.
const GUTTER: Colour = b'2';

/// Every tag of every sheet as a row of frames, with one panel for each ground colour.
pub fn contact_sheet(sheets: &[Sheet], grounds: &[Colour], zoom: i32) -> Canvas {
    let rows = || sheets.iter().flat_map(|sheet| sheet.tags.iter().map(|tag| (sheet.size, tag)));
    let panel = rows().map(|((w, _), tag)| tag.frames.len() as i32 * (w + GAP)).max().unwrap_or(0);
    let height = GAP + rows().map(|((_, h), _)| h + GAP).sum::<i32>();
    let mut page = Canvas::from_fn(GAP + panel * grounds.len() as i32, height, |_, _| GUTTER);
    for (side, &ground) in (0..).zip(grounds) {
        let mut top = GAP;
        for ((w, h), tag) in rows() {
            for (column, frame) in (0..).zip(&tag.frames) {
                let left = GAP + side * panel + column * (w + GAP);
                page.draw(&Canvas::from_fn(w, h, |_, _| ground), left, top);
                page.draw(&frame.canvas, left, top);
            }
            top += h + GAP;
        }
    }
    Canvas::from_fn(page.width() * zoom, page.height() * zoom, |x, y| page.get(x / zoom, y / zoom))
}
