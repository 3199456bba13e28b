//! What a level says about itself.

use std::path::Path;

use bb_engine::names;

use super::Theme;
use crate::assets::{Home, Tune};
use crate::rules::{Given, Property, Spec, Value};

/// The themes that a level can choose with no files of its own. The first is the default.
const CHOICES: &[&str] =
    &["meadow", "tomb", "water", "cave", "foundry", "castle", "sky", "space", "none"];

/// What a level says about itself: a sketch's header, or a map's properties.
#[derive(Clone, Debug, PartialEq)]
pub struct About {
    /// Shown as the level starts. By default it is made from the file's name.
    pub name: String,
    /// The name of its [`Theme`].
    pub theme: String,
    /// Whether only what is near a light can be seen.
    pub dark: bool,
    /// Whether its theme scatters props over it.
    pub props: bool,
    /// The name of its tune. If it is empty, the theme's is played.
    pub music: String,
}

impl About {
    /// The game's themes that have scenery and a tune. The first is the default.
    pub const THEMES: &[&str] = CHOICES.split_at(CHOICES.len() - 1).0;
    const NAME: Spec = Property::text("name", "Shown as the level starts.").spec;
    const THEME: Spec =
        Spec::choice("theme", CHOICES, "Its scenery and tune. It may also name a file in themes/.");
    const DARK: Spec = Property::flag("dark", false, "Only what is near a light can be seen.").spec;
    const PROPS: Spec =
        Property::flag("props", true, "The theme scatters trees, stones and the like.").spec;
    const MUSIC: Spec = Property::text(
        "music",
        "In place of the theme's tune: a file in music/, a theme, or none.",
    )
    .spec;
    /// The properties of a level.
    pub const PROPERTIES: [Spec; 5] =
        [Self::NAME, Self::THEME, Self::DARK, Self::PROPS, Self::MUSIC];

    /// What a level in this file is if it says nothing.
    pub fn new(file: &Path) -> Self {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let words = stem
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == '-')
            .replace(['-', '_'], " ");
        let mut letters = words.chars();
        let name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Self { name, theme: CHOICES[0].into(), dark: false, props: true, music: String::new() }
    }

    /// Each of its properties, with its value.
    pub fn values(&self) -> Vec<(Spec, Value)> {
        let text = |text: &str| Value::Text(text.into());
        let ours = CHOICES.iter().copied().find(|theme| *theme == self.theme);
        vec![
            (Self::NAME, text(&self.name)),
            (Self::THEME, ours.map_or_else(|| text(&self.theme), Value::Choice)),
            (Self::DARK, Value::Flag(self.dark)),
            (Self::PROPS, Value::Flag(self.props)),
            (Self::MUSIC, text(&self.music)),
        ]
    }

    /// The same for a level that is to travel with no files: the game's theme that its own is based
    /// on, and no tune of its author's.
    pub fn portable(&self, home: &Home) -> Self {
        let theme = Theme::of(self, home).ok().and_then(|theme| theme.built_in_base());
        let is_ours = Tune::named(&self.music, &Home::alone(&home.level)).is_ok();
        let music = if is_ours { self.music.clone() } else { String::new() };
        Self { theme: theme.unwrap_or(CHOICES[0]).into(), music, ..self.clone() }
    }

    /// Sets a property by its name, or says why not. A theme or a tune must be there.
    pub fn set(&mut self, name: &str, given: &Given, home: &Home) -> Result<(), String> {
        let spec = Spec::find(Self::PROPERTIES.into_iter(), name, "a level")?;
        if let (true, Given::Text(typed)) = (spec == Self::THEME, given) {
            self.theme = home.theme_named(typed).map_err(|why| format!("`theme` {why}"))?;
            return Ok(());
        }
        match spec.check(given)? {
            Value::Text(music) if spec == Self::MUSIC => {
                if !music.trim().is_empty() {
                    Tune::named(&music, home)?;
                }
                self.music = music.trim().into();
            }
            Value::Text(name) => self.name = name.to_string(),
            Value::Flag(props) if spec == Self::PROPS => self.props = props,
            Value::Flag(dark) => self.dark = dark,
            _ => {}
        }
        Ok(())
    }
}

impl Home {
    /// The themes that a level here can name: the game's, and then its author's.
    pub fn themes(&self) -> Vec<String> {
        let own = self.theme_files().into_iter().map(|file| crate::assets::stem(&file).to_owned());
        let new = own.filter(|own| !CHOICES.iter().any(|ours| names::same(ours, own)));
        CHOICES.iter().map(|&ours| ours.into()).chain(new).collect()
    }

    /// The theme that a name or a file's name means. The error goes on from the name of a property.
    pub(super) fn theme_named(&self, typed: &str) -> Result<String, String> {
        let last = typed.trim().rsplit(['/', '\\']).next().unwrap_or_default();
        let (name, themes) = (last.strip_suffix(".toml").unwrap_or(last), self.themes());
        themes.iter().find(|theme| names::same(theme, name)).cloned().ok_or_else(|| {
            let advice = match names::nearest(name, themes.iter().map(String::as_str)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "a theme of your own is a file `themes/NAME.toml` beside the level".into(),
            };
            format!("must be one of {}, not {}; {advice}", themes.join(", "), names::quoted(typed))
        })
    }
}
