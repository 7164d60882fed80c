//! Saying in the window's terms what a message says in those of the command line and of files.

use itertools::Itertools;

/// Advice for the command line, and the same advice for the window.
const ADVICE: &[(&str, &str)] = &[
    ("`lifelet list rules` shows the built-in names, and --rules adds a folder", RULES),
    ("`lifelet list rules` shows the built-in names", RULES),
    (
        "`lifelet list patterns` and `lifelet list creatures` show the names",
        "Browse shows them all",
    ),
    ("`lifelet list patterns` shows the names", "Browse shows them all"),
    ("it as --rule", "it a name that ends in .rule, and open it again"),
    ("give a larger --size, or --edges grow", "the file must name a larger board, or none"),
    ("give a larger --size", "the file must name a larger board"),
    (", or give its path with --firmware", ""),
    ("; to preview one, write `lifelet device DEVICE SHOW`", "; open it from the File menu"),
    (
        "only `lifelet stream` writes to standard output",
        "write ddp://HOST, artnet://HOST or adalight:PORT",
    ),
    (
        "a smaller board with `size`, or no `trail`, `color` or `transition`",
        "a smaller \"Own size\", or turn off its trail, its colouring or its transition",
    ),
    ("add a font line with a file that has it", "choose a font that has it, under Font"),
    ("name a pattern file", "choose a pattern or a picture, under File"),
    ("text is 1 to 200 bytes", "type some text, of up to 200 letters or fewer with accents"),
    ("; `size` chooses another", "; \"Own size\" chooses another"),
];
const RULES: &str = "Browse shows the built-in rules";

/// Asides that only the command line has a use for, by how they start and end.
const ASIDES: &[(&str, &str)] = &[
    (" (`lifelet list devices", "put it in)"),
    ("; save one with: lifelet run", "-o one.json"),
    (": choose one with --pick", "shows them"),
];

/// Rewrites a message so that it names controls, and no flag, command or key of a file.
pub fn for_window(message: &str) -> String {
    let mut text = message.to_owned();
    for (start, end) in ASIDES {
        if let Some((before, rest)) = text.split_once(start)
            && let Some((_, after)) = rest.split_once(end)
        {
            text = format!("{before}{after}");
        }
    }
    for (old, new) in ADVICE {
        text = text.replace(old, new);
    }
    let is_key =
        |word: &str| word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let parts = text.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => part.to_owned(),
        _ if is_key(part) => format!("\"{}\"", label_of(part)),
        _ => format!("\"{part}\""),
    });
    // An odd one is the user's own.
    if text.matches('`').count() % 2 == 1 { text.clone() } else { parts.collect() }
}

/// Returns the label of the control for a key of a device file.
pub fn label_of(key: &str) -> String {
    const ACRONYMS: [&str; 12] =
        ["sda", "scl", "dc", "cs", "sck", "clk", "mosi", "din", "oe", "lat", "rgb", "spi"];
    let word =
        |word: &str| if ACRONYMS.contains(&word) { word.to_uppercase() } else { word.to_owned() };
    capitalized(&key.split('_').map(word).join(" "))
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
