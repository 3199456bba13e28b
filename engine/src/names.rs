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

/// The sentence for a name that is not known, with the nearest one that is.
///
/// ```
/// let sentence = bb_engine::names::unknown("button", "jmup", ["left", "jump"]);
/// assert_eq!(sentence, "unknown button `jmup`; did you mean `jump`?");
/// ```
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let start: String = normal(typed).chars().take(64).collect();
    let distance = |name: &&str| {
        let part = name.contains(&start) || start.contains(name);
        (!part, strsim::damerau_levenshtein(&start, name))
    };
    match known.into_iter().min_by_key(distance) {
        Some(nearest) => format!("unknown {what} {}; did you mean `{nearest}`?", quoted(typed)),
        None => format!("unknown {what} {}", quoted(typed)),
    }
}
