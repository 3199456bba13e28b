//! How one layer's pixel goes over another's, in each of Aseprite's modes.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{Vec3, vec3};

/// Not multiplied by its alpha.
pub(crate) type Rgba = [u8; 4];

/// A share of a value, where 255 is the whole.
pub(crate) fn scaled(value: u8, share: u8) -> u8 {
    ((u32::from(value) * u32::from(share) + 127) / 255) as u8
}

#[inline]
pub(crate) fn over(back: Rgba, front: Rgba, mode: BlendMode, opacity: u8) -> Rgba {
    let ([r, g, b, alpha], under) = (front, back[3]);
    let alpha = scaled(alpha, opacity);
    if alpha == 0 {
        return back;
    } else if under == 0 || alpha == 255 && mode == BlendMode::Normal {
        return [r, g, b, alpha];
    }
    let mut colour = [r, g, b];
    if mode != BlendMode::Normal {
        // A mode counts only as far as there is something under it.
        let unit = |[r, g, b, _]: Rgba| vec3(r.into(), g.into(), b.into()) / 255.0;
        let mixed = unit(front).lerp(mix(unit(back), unit(front), mode), f32::from(under) / 255.0);
        colour = (mixed * 255.0).round().to_array().map(|part| part as u8);
    }
    let total = i32::from(alpha) + i32::from(under) - i32::from(scaled(under, alpha));
    let part = |at: usize| {
        let from = i32::from(back[at]);
        (from + (i32::from(colour[at]) - from) * i32::from(alpha) / total) as u8
    };
    [part(0), part(1), part(2), total as u8]
}

fn mix(back: Vec3, front: Vec3, mode: BlendMode) -> Vec3 {
    let each = |of: fn(f32, f32) -> f32| {
        vec3(of(back.x, front.x), of(back.y, front.y), of(back.z, front.z))
    };
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => front,
        BlendMode::Multiply => back * front,
        BlendMode::Screen => back + front - back * front,
        BlendMode::Overlay => each(|back, front| hard_light(front, back)),
        BlendMode::Darken => back.min(front),
        BlendMode::Lighten => back.max(front),
        BlendMode::ColorDodge => each(|back, front| divide(back, 1.0 - front)),
        BlendMode::ColorBurn => each(|back, front| 1.0 - divide(1.0 - back, front)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => (back - front).abs(),
        BlendMode::Exclusion => back + front - 2.0 * back * front,
        BlendMode::Hue => lit_as(saturated_as(front, back), back),
        BlendMode::Saturation => lit_as(saturated_as(back, front), back),
        BlendMode::Color => lit_as(front, back),
        BlendMode::Luminosity => lit_as(back, front),
        BlendMode::Addition => (back + front).min(Vec3::ONE),
        BlendMode::Subtract => (back - front).max(Vec3::ZERO),
        BlendMode::Divide => each(divide),
    }
}

fn divide(back: f32, front: f32) -> f32 {
    if back == 0.0 { 0.0 } else { (back / front).min(1.0) }
}

fn hard_light(back: f32, front: f32) -> f32 {
    if front < 0.5 { 2.0 * back * front } else { 1.0 - 2.0 * (1.0 - back) * (1.0 - front) }
}

fn soft_light(back: f32, front: f32) -> f32 {
    let lighter =
        if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    back + (2.0 * front - 1.0) * if front <= 0.5 { back * (1.0 - back) } else { lighter - back }
}

fn saturated_as(colour: Vec3, model: Vec3) -> Vec3 {
    let spread = |colour: Vec3| colour.max_element() - colour.min_element();
    (colour - colour.min_element()) * spread(model) / spread(colour).max(f32::EPSILON)
}

/// A colour with the luminosity of another, made paler where it would not fit.
fn lit_as(colour: Vec3, model: Vec3) -> Vec3 {
    let luminosity = |colour: Vec3| colour.dot(vec3(0.3, 0.59, 0.11));
    let (light, tint) = (luminosity(model), colour - luminosity(colour));
    let room = |space: f32, reach: f32| if reach > space.max(0.0) { space / reach } else { 1.0 };
    light + tint * room(light, -tint.min_element()).min(room(1.0 - light, tint.max_element()))
}
