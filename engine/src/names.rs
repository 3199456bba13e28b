//! Names as people type them.

/// A name in lower case with its words joined by underscores.
///
/// ```
/// assert_eq!(bb_engine::names::normal(" Trap  Door"), "trap_door");
/// ```
pub fn normal(typed: &str) -> String {
    let words = typed.split(|c: char| c.is_whitespace() || c == '_' || c == '-');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

/// Whether two names differ only in letter case and in what stands between their words.
pub fn same(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let kept = name.chars().filter(|&c| !(c.is_whitespace() || c == '_' || c == '-'));
        kept.flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

/// The order in which people list names: numbers by their value, and letters whatever their case.
///
/// ```
/// let mut names = ["Level 10", "level 3", "Boss"];
/// names.sort_by(|a, b| bb_engine::names::natural(a, b));
/// assert_eq!(names, ["Boss", "level 3", "Level 10"]);
/// ```
pub fn natural(a: &str, b: &str) -> std::cmp::Ordering {
    alphanumeric_sort::compare_str(a.to_lowercase(), b.to_lowercase()).then_with(|| a.cmp(b))
}

/// Users' text made fit to quote in a message: cut short, with control characters escaped.
pub fn quoted(typed: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::new();
    for c in typed.chars().take(LONGEST) {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    let cut = if typed.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("`{shown}{cut}`")
}

/// The known name that `typed` is a few slips of the fingers from, or else shares most of a word with.
///
/// ```
/// use bb_engine::names::nearest;
///
/// let known = ["meadow", "trap_door"];
/// assert_eq!(nearest("Medow", known), Some("meadow"));
/// assert_eq!(nearest("trap", known), Some("trap_door"));
/// assert_eq!(nearest("moon", known), None);
/// ```
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const SHORTEST_PART: usize = 3;
    let typed: String = normal(typed).chars().take(64).collect();
    let near = known.into_iter().filter_map(|name| {
        let plain = normal(name);
        let lengths = [&typed, &plain].map(|word| word.chars().count());
        let (shorter, longer) = (lengths[0].min(lengths[1]), lengths[0].max(lengths[1]));
        let slips = strsim::damerau_levenshtein(&typed, &plain);
        let is_part =
            shorter >= SHORTEST_PART && (plain.contains(&typed) || typed.contains(&plain));
        (is_part || slips <= longer / 3).then_some((slips, name))
    });
    near.min_by_key(|(slips, _)| *slips).map(|(_, name)| name)
}

/// The sentence for a name that is not known: with the [`nearest`] one, or a list if none is near.
///
/// ```
/// use bb_engine::names::unknown;
///
/// let known = ["left", "jump"];
/// assert_eq!(unknown("button", "jmup", known), "unknown button `jmup`; did you mean `jump`?");
/// assert_eq!(unknown("button", "fly", known), "unknown button `fly`; use one of left, jump");
/// ```
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    unknown_among(what, typed, &Vec::from_iter(known))
}

fn unknown_among(what: &str, typed: &str, known: &[&str]) -> String {
    const LISTED: usize = 60;
    let advice = match (nearest(typed, known.iter().copied()), known) {
        (Some(nearest), _) => format!("; did you mean `{nearest}`?"),
        (None, []) => String::new(),
        (None, [only]) => format!("; the only one is `{only}`"),
        (None, _) if known.len() <= LISTED => format!("; use one of {}", known.join(", ")),
        (None, _) => {
            format!("; use one of {} and {} more", known[..LISTED].join(", "), known.len() - LISTED)
        }
    };
    format!("unknown {what} {}{advice}", quoted(typed))
}
