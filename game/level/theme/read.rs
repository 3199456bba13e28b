//! A theme's file, and those that it is based on.

use std::path::PathBuf;

use bb_engine::draw::Colour;
use bb_engine::files::{FileError, Files};
use bb_engine::geom::{Dir, IVec2, vec2};
use bb_engine::names;
use bb_engine::sheets::AnimationOptimizer;

use super::keys::{self, Keys};
use super::{Interior, Layer, Prop, Screen, Site, Theme};
use crate::assets::{self, Assets, Home, Tune};
use crate::level::toml_text::TomlText;
use crate::level::{About, Faults};

const MOST_LAYERS: usize = 16;
const MOST_PROPS: usize = 64;
/// The most cells that a prop can need, each way.
const MOST_ROOM: i32 = 15;
/// The furthest that anything is set from its place, in pixels.
const FAR: i32 = 4096;
/// In pixels a second.
const FASTEST: f32 = 1000.0;

const SITE_NAMES: [&str; 12] = [
    "floor",
    "outdoors",
    "indoors",
    "wall",
    "tuft",
    "bed",
    "ceiling",
    "left_face",
    "right_face",
    "underside",
    "shallow",
    "deep",
];
const SITES: [Site; 12] = [
    Site::Floor,
    Site::Outdoors,
    Site::Indoors,
    Site::Wall,
    Site::Tuft,
    Site::Bed,
    Site::Ceiling,
    Site::Face(Dir::Left),
    Site::Face(Dir::Right),
    Site::Face(Dir::Down),
    Site::Buried { deep: false },
    Site::Buried { deep: true },
];

/// One file of a theme.
struct File {
    name: String,
    path: PathBuf,
    text: String,
    is_authors: bool,
}

/// Reads the theme of this name: its last base first, and then each file over that.
pub(super) fn theme(name: &str, home: &Home, faults: &mut Faults) -> Theme {
    let files = with_bases(name, home, faults);
    let sheets = home.files_in("sheets");
    let mut theme = Theme {
        names: files.iter().map(|file| file.name.clone()).collect(),
        own_sheets: sheets
            .iter()
            .filter(|it| is_sheet(it))
            .map(|it| assets::stem(it).into())
            .collect(),
        tune: Tune::BuiltIn(About::THEMES[0]),
        sky: Colour::hex(0x4fabe3),
        gloom: Colour::hex(0x14101f),
        shade: 0.6,
        bare: false,
        grassy: false,
        layers: Vec::new(),
        hall: None,
        deep: None,
        props: Vec::new(),
    };
    for File { name, path, text, is_authors } in files.iter().rev() {
        let text = TomlText::new(text, path);
        if let Some(table) = faults.note(text.table("the theme")) {
            let namesake = Tune::named(name, home).ok().filter(|tune| *tune != Tune::Silence);
            theme.tune = namesake.unwrap_or(theme.tune);
            // An author's sheet may lack a tag that our file asks for, and is then what is at fault.
            let mut sheets = is_authors.then(|| home.sheets());
            Keys::read(&text, table.get_ref(), faults, |keys| {
                set(&mut theme, keys, home, &mut sheets)
            });
        }
    }
    theme
}

fn is_sheet(file: &std::path::Path) -> bool {
    let mut endings = bb_engine::sheets::PICTURE_ENDINGS.iter().chain(&["json", "toml"]);
    file.extension().is_some_and(|own| endings.any(|it| own.eq_ignore_ascii_case(it)))
}

/// An author's file comes before the game's of its name, and is based on that unless it names a `base`.
fn with_bases(name: &str, home: &Home, faults: &mut Faults) -> Vec<File> {
    let (mut unread, mut files) = (home.theme_files(), Vec::new());
    let mut next = Some((name.to_owned(), FileError::whole(&home.level, "its theme has gone")));
    while let Some((name, if_missing)) = next.take() {
        let own = unread.iter().position(|file| names::same(assets::stem(file), &name));
        let built_in = PathBuf::from(format!("themes/{name}.toml"));
        let is_ours = Assets.exists(&built_in);
        let (tree, path): (&dyn Files, _) = match own {
            Some(own) => (&*home.files, unread.remove(own)),
            None if is_ours => (&Assets, built_in),
            None => {
                faults.add(if_missing);
                break;
            }
        };
        let text = faults.note(tree.text(&path));
        let (is_read, text) = (text.is_some(), text.unwrap_or_default());
        let toml = TomlText::new(&text, &path);
        let table = toml.table("the theme").map(toml::Spanned::into_inner).ok();
        let is_empty = is_read && table.as_ref().is_some_and(|table| table.is_empty());
        let table = table.unwrap_or_default();
        let base = table.iter().find(|(key, _)| names::same(key.get_ref(), "base"));
        next = match base {
            Some((key, base)) => {
                let named = base.get_ref().as_str().and_then(|base| home.theme_named(base).ok());
                let cause = "a theme cannot be based on itself, or on one that is based on it";
                named.map(|base| (base, toml.fault(key, cause)))
            }
            None => (own.is_some() && is_ours).then(|| (name.clone(), if_missing)),
        };
        if next.is_none() && is_empty {
            let cause = "this theme is empty; start it with a line such as `base = \"meadow\"`";
            faults.add(FileError::whole(&path, cause));
        }
        drop(table);
        files.push(File { name, path, text, is_authors: own.is_some() });
    }
    files
}

fn set(
    theme: &mut Theme,
    keys: &mut Keys<'_, '_>,
    home: &Home,
    sheets: &mut Option<AnimationOptimizer>,
) {
    keys.text("base", |base| home.theme_named(base).map_err(|why| format!("`base` {why}")));
    let old = theme.clone();
    let mut props = |keys: &mut Keys<'_, '_>, key| {
        keys.list(key, MOST_PROPS, &["sheet"], |keys| prop(keys, &old, sheets.as_mut()))
    };
    theme.tune = keys.text("music", |name| Tune::named(name, home)).unwrap_or(old.tune.clone());
    theme.sky = keys.colour("sky").unwrap_or(old.sky);
    theme.gloom = keys.colour("gloom").unwrap_or(old.gloom);
    theme.shade = keys.number("shade", 0.0..=1.0).map_or(old.shade, |shade| shade as f32);
    theme.bare = keys.flag("bare").unwrap_or(old.bare);
    theme.grassy = keys.flag("grassy").unwrap_or(old.grassy);
    let layers = keys.list("layers", MOST_LAYERS, &["sheet", "height"], |keys| layer(keys, &old));
    theme.layers = layers.unwrap_or(old.layers.clone());
    theme.props = props(keys, "props").unwrap_or(old.props.clone());
    theme.props.extend(props(keys, "more_props").into_iter().flatten());
    for (key, place) in [("hall", &mut theme.hall), ("deep", &mut theme.deep)] {
        if let Some(new) = keys.table(key, |keys| interior(keys, place.clone(), &old)) {
            *place = new;
        }
    }
}

/// The part that `sheet` names, if the theme has a sheet for it.
fn part(keys: &mut Keys<'_, '_>, theme: &Theme) -> Option<String> {
    keys.text("sheet", |typed| {
        let part = if is_sheet(typed.as_ref()) { assets::stem(typed.as_ref()) } else { typed };
        theme.sheet(part).map(|_| part.into()).ok_or_else(|| {
            let wanted = format!("{}_{part}", theme.names[0]);
            let prefixes = Vec::from_iter(theme.names.iter().map(|name| format!("{name}_")));
            let all = theme
                .own_sheets
                .iter()
                .map(|it| &**it)
                .chain(assets::sheet_names().map(|it| it as &str));
            let parts = all.filter_map(|it| prefixes.iter().find_map(|own| it.strip_prefix(own)));
            let advice = match names::nearest(part, parts) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("add {}", names::quoted(&format!("sheets/{wanted}.png"))),
            };
            format!("there is no sheet for {}; {advice}", names::quoted(part))
        })
    })
}

fn layer(keys: &mut Keys<'_, '_>, theme: &Theme) -> Option<Layer> {
    let (part, height) = (part(keys, theme), keys.whole("height", -FAR..=FAR));
    let parallax = keys.pair("parallax", |it| keys::within("parallax", it, &(0.0..=1.0)));
    let [across, up] = parallax.unwrap_or([0.2; 2]);
    let drift = keys.number("drift", -FASTEST..=FASTEST).unwrap_or(0.0) as f32;
    let (below, repeats_up) = (keys.colour("below"), keys.whole("repeats_up", 16..=FAR));
    let parallax = vec2(across as f32, up as f32);
    Some(Layer { part: part?, height: height?, parallax, drift, below, repeats_up })
}

fn interior(keys: &mut Keys<'_, '_>, old: Option<Interior>, theme: &Theme) -> Interior {
    let old = old.unwrap_or(Interior { air: theme.gloom, screens: Vec::new() });
    let air = Colour { a: u8::MAX, ..keys.colour("air").unwrap_or(old.air) };
    let alpha = keys.number("opacity", 0.0..=1.0).map_or(old.air.a, |it| air.faded(it as f32).a);
    let screens = keys.list("screens", MOST_LAYERS, &["sheet"], |keys| screen(keys, theme));
    Interior { air: Colour { a: alpha, ..air }, screens: screens.unwrap_or(old.screens) }
}

fn screen(keys: &mut Keys<'_, '_>, theme: &Theme) -> Option<Screen> {
    let part = part(keys, theme);
    let parallax = keys.number("parallax", 0.0..=1.0).unwrap_or(0.2);
    let stacks = keys.flag("stacks").unwrap_or(false);
    let drift = keys.number("drift", -FASTEST..=FASTEST).unwrap_or(0.0);
    let haze = keys.number("haze", 0.0..=1.0).unwrap_or(0.0) as f32;
    let opacity = keys.number("opacity", 0.0..=1.0).unwrap_or(1.0) as f32;
    Some(Screen { part: part?, parallax, stacks, drift, haze, opacity })
}

fn prop(
    keys: &mut Keys<'_, '_>,
    theme: &Theme,
    sheets: Option<&mut AnimationOptimizer>,
) -> Option<Prop> {
    let part = part(keys, theme);
    let sheet = part.as_deref().and_then(|part| theme.sheet(part));
    let tag = keys.text("tag", |tag| {
        if let Some((sheets, name)) = sheets.zip(sheet) {
            let sheet = sheets.get(&name);
            if sheets.tags(sheet).next().is_some() && sheets.find_animation(sheet, tag).is_none() {
                return Err(names::unknown("tag", tag, sheets.tags(sheet)));
            }
        }
        Ok(tag.into())
    });
    let site = SITES[keys.choice("on", &SITE_NAMES).unwrap_or(0)];
    let room = keys.pair("room", |it| keys::whole("room", it, &(1..=MOST_ROOM)));
    // A prop stands in the middle of a cell, so it reaches as far to either side.
    let room = room.map_or(IVec2::ONE, |[across, up]| IVec2::new(across | 1, up));
    let footing = keys.whole("footing", 1..=MOST_ROOM).map_or(room.x, |it| it | 1);
    let plot = keys.whole("plot", 1..=1000).unwrap_or(6);
    let column = keys.whole("column", 0..=plot - 1);
    let percent = keys.whole("percent", 0..=100).unwrap_or(50) as u32;
    let moves = keys.flag("moves").unwrap_or(false);
    let wet = keys.flag("wet").unwrap_or(site == Site::Bed);
    let (glow, height) = (keys.colour("glow"), keys.whole("glow_height", -240..=240));
    let glow = glow.map(|colour| (colour, height.unwrap_or(8)));
    Some(Prop { part: part?, tag, site, room, footing, plot, column, percent, moves, wet, glow })
}
