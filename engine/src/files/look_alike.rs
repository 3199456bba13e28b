//! Characters that word processors and web pages put in place of plain ones.

/// A curly quote, a long dash or a special space, which a format does not take for the plain one.
///
/// ```
/// use bb_engine::files::LookAlike;
///
/// let quote = LookAlike::of('“').unwrap();
/// assert_eq!(quote.plain, '"');
/// assert!(quote.cause(8).starts_with("`“` in column 8 is a curly (smart) quote"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LookAlike {
    /// What is in the file.
    pub typed: char,
    /// What was meant.
    pub plain: char,
}

impl LookAlike {
    /// Nothing, for any other character.
    pub fn of(typed: char) -> Option<Self> {
        let plain = match typed {
            '“' | '”' | '„' | '«' | '»' => '"',
            '‘' | '’' | '‚' => '\'',
            '–' | '—' | '−' => '-',
            _ if typed.is_whitespace() && !typed.is_ascii() => ' ',
            _ => return None,
        };
        Some(Self { typed, plain })
    }

    /// What is wrong with one in this column, counted from 1, and how to mend it.
    pub fn cause(self, column: usize) -> String {
        let (what, plain) = match self.plain {
            ' ' => ("special space", "a plain space".into()),
            '-' => ("long dash", "a plain -".into()),
            quote => ("curly (smart) quote", format!("a straight {quote}")),
        };
        let typed = self.typed;
        format!(
            "`{typed}` in column {column} is a {what}, as word processors write; type {plain} in its place"
        )
    }
}
