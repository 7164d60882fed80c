//! The characters that people and word processors put in a show in place of the plain ones.

/// Each opening quote, with those that may close it.
pub(super) const QUOTES: [(char, &str); 7] = [
    ('"', "\"”"),
    ('\'', "'’"),
    ('«', "»"),
    ('“', "”“\""),
    ('”', "”\""),
    ('„', "“”\""),
    ('‘', "’'"),
];

pub(super) fn is_quote(character: char) -> bool {
    QUOTES.iter().any(|&(opening, closing)| {
        character == opening || closing.chars().any(|quote| quote == character)
    })
}

/// The byte-order mark, and the zero-width space of text copied from a web page.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{FEFF}' | '\u{200B}')
}

pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// What may stand between a key and its value.
pub(super) fn is_separator(character: char) -> bool {
    matches!(character, '=' | ':')
}

/// What may stand between the words of a key.
pub(super) fn is_joiner(character: char) -> bool {
    matches!(character, '-' | '_' | '‐'..='―' | '−') || is_blank(character)
}

pub(super) fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

pub(super) fn trim(text: &str) -> &str {
    trim_start(text).trim_end_matches(is_blank)
}

/// The part of `text` that comes before `end`, which it ends with.
pub(super) fn before<'a>(text: &'a str, end: &str) -> &'a str {
    text.get(..text.len() - end.len()).unwrap_or_default()
}

/// What follows a `=` or `:` that stands as the first word of `text`.
pub(super) fn after_lone_separator(text: &str) -> Option<&str> {
    text.strip_prefix(is_separator)?.strip_prefix(is_blank).map(trim_start)
}
