//! What a file holds, told by its contents.

use super::syntax::Element;
use crate::files::FileError;
use crate::names;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Map,
    Tileset,
    Template,
    World,
    Project,
    LdtkProject,
    LdtkLevel,
    Sheet,
}

impl Format {
    pub(crate) fn of(root: Element<'_>) -> Option<Self> {
        let has = |key| root.json().is_some_and(|it| it.entries().any(|(own, _)| own == key));
        Some(match root.xml().map(|tag| tag.name()).or(root.text("type")) {
            Some("map") => Self::Map,
            Some("tileset") => Self::Tileset,
            Some("template") => Self::Template,
            Some("world") if root.json().is_some() => Self::World,
            // Older versions of Tiled write no type.
            _ if has("defs") => Self::LdtkProject,
            _ if has("layerInstances") => Self::LdtkLevel,
            _ if has("layers") && has("tilewidth") => Self::Map,
            _ if has("tilewidth") => Self::Tileset,
            _ if has("maps") || has("patterns") => Self::World,
            _ if has("propertyTypes") || has("folders") => Self::Project,
            _ if has("frames") => Self::Sheet,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Tileset => "tileset",
            Self::Template => "template",
            Self::World => "world",
            Self::Project => "project",
            Self::LdtkProject => "LDtk project",
            Self::LdtkLevel => "LDtk level",
            Self::Sheet => "sprite sheet",
        }
    }

    /// Fails, and says what the file is, unless it is of this format.
    pub(crate) fn expect(self, root: Element<'_>) -> Result<(), FileError> {
        let found = match (Self::of(root), root.xml()) {
            (Some(found), _) if found == self => return Ok(()),
            (Some(Self::LdtkLevel), _) => {
                return Err(root.error(
                    "this is one level of an LDtk project; use the project's own .ldtk file",
                ));
            }
            (Some(found), _) => found.with_article(),
            (None, Some(tag)) => format!("XML whose root is {}", names::quoted(tag.name())),
            (None, None) => "some other JSON".into(),
        };
        let (wanted, name) = (self.with_article(), self.name());
        Err(root.error(format!(
            "{wanted} is wanted, but this file holds {found}; use the {name}'s own file"
        )))
    }

    fn with_article(self) -> String {
        match self {
            Self::LdtkProject | Self::LdtkLevel => format!("an {}", self.name()),
            Self::Sheet => format!("a {}", self.name()),
            _ => format!("a Tiled {}", self.name()),
        }
    }
}
