//! Builds a picture from layers such as `head:mirror@3,1`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use crate::{CLEAR, Canvas, Colour, Palette};

/// In a part, this character rubs out the layers below.
pub const ERASER: Colour = b'_';
const INK: Colour = b'0';

/// The parts and finished frames that layers can name.
pub type Pictures = BTreeMap<String, Canvas>;

/// Stacks `layers`, the first at the back, on a clear canvas of `size`.
pub fn compose(
    layers: &[&str],
    size: (i32, i32),
    pictures: &Pictures,
    palette: &Palette,
) -> Result<Canvas> {
    let mut canvas = Canvas::new(size.0, size.1);
    for layer in layers {
        let (recipe, place) = layer.split_once('@').unwrap_or((layer, "0,0"));
        let (x, y) = pair(place).with_context(|| format!("`{layer}` should end in @X,Y"))?;
        let mut steps = recipe.split(':');
        let mut picture = match steps.next().unwrap_or_default() {
            "" => std::mem::replace(&mut canvas, Canvas::new(size.0, size.1)),
            name => pictures
                .get(name)
                .with_context(|| format!("no part or frame above this line is called `{name}`"))?
                .clone(),
        };
        for step in steps {
            picture = change(&picture, step, palette)?;
        }
        canvas.draw(&picture, x, y);
        canvas = erased(&canvas);
    }
    Ok(canvas)
}

/// The canvas with its eraser marks made clear.
pub fn erased(canvas: &Canvas) -> Canvas {
    canvas.recoloured(|colour| if colour == ERASER { CLEAR } else { colour })
}

/// Fails on the first character that is neither a colour nor the eraser.
pub fn check_colours(text: &str, palette: &Palette) -> Result<()> {
    let known = |c: u8| c == ERASER || palette.rgba(c).is_some();
    match text.chars().find(|&c| !u8::try_from(c).is_ok_and(known)) {
        Some(stray) => bail!("`{stray}` in `{text}` is not in the palette"),
        None => Ok(()),
    }
}

fn pair(text: &str) -> Option<(i32, i32)> {
    let (x, y) = text.split_once(',')?;
    Some((x.parse::<i16>().ok()?.into(), y.parse::<i16>().ok()?.into()))
}

fn change(picture: &Canvas, step: &str, palette: &Palette) -> Result<Canvas> {
    if let Some((from, to)) = step.split_once('>') {
        check_colours(from, palette)?;
        check_colours(to, palette)?;
        ensure!(
            to.len() == from.len() || to.len() == 1,
            "`{step}` needs one new colour, or one for each old colour"
        );
        return Ok(picture.recoloured(|colour| {
            let index = from.bytes().position(|old| old == colour);
            index.map_or(colour, |index| to.as_bytes()[index % to.len()])
        }));
    }
    Ok(match step.split_once('=').unwrap_or((step, "")) {
        ("mirror", "") => picture.mirrored(),
        ("flip", "") => picture.flipped(),
        ("turn", "") => picture.turned(),
        ("outline", "") => picture.outlined(INK),
        ("outline", colour) if colour.len() == 1 => {
            check_colours(colour, palette)?;
            picture.outlined(colour.as_bytes()[0])
        }
        ("roll", by) if let Some((right, down)) = pair(by) => {
            let (w, h) = (picture.width(), picture.height());
            Canvas::from_fn(w, h, |x, y| {
                picture.get((x - right).rem_euclid(w), (y - down).rem_euclid(h))
            })
        }
        _ => bail!("`{step}` is not mirror, flip, turn, outline, outline=C, roll=X,Y or OLD>NEW"),
    })
}
