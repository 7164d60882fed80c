//! Telling formats apart by their content, since names and extensions lie.

use super::coordinates::{Axis, at_numbers, first_axis_named, skip_separators};
use super::header::{Header, at_rle_line};
use super::picture::is_hash_comment;
use super::sections::{at_block, at_section};
use super::survey::Survey;
use crate::pattern::decoder::{Alphabet, Decoder, Encoding};
use crate::pattern::error::Fault;
use crate::pattern::{Format, PatternError, PatternErrorKind};
use crate::rule::family::looks_like_turmite;
use crate::text::{Scanner, attempt, find, only};

/// Lines of prose allowed before cells that have no header to vouch for them.
const MAX_TITLE_LINES: u32 = 5;

const RLE_ALPHABET: &[u8] = b"0123456789bo$!. \tABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy";
/// A line of these is the start of a picture, even if what follows is damaged.
const PLAIN_ROW_ALPHABET: &[u8] = b".Oo*Xx \t\xC2\xA0";
/// A line of these is the start of a picture or a list if what follows agrees.
const ANY_ROW_ALPHABET: &[u8] = b".Oo*Xx \t\xC2\xA0#_0123456789+-,:;\"()[]|";

const EMPTY: Fault = Fault::empty("there is no pattern in it");
const UNKNOWN: Fault = Fault {
    kind: PatternErrorKind::UnknownFormat,
    reason: "it is not RLE, a picture in text, Life 1.05 or 1.06, XLife, dblife, macrocell, \
             MCell, an apgcode, a list of coordinates or a turmite",
};

/// Everything before the cells.
pub(in crate::pattern) struct Preamble<'a> {
    pub(in crate::pattern) format: Format,
    pub(in crate::pattern) header: Header<'a>,
    pub(in crate::pattern) decoder: Decoder<'a>,
    pub(in crate::pattern) title_lines: u32,
}

impl<'a> Preamble<'a> {
    const fn rle(mut header: Header<'a>, mut scanner: Scanner<'a>) -> Result<Self, PatternError> {
        if at_rle_line(&scanner) {
            attempt!(header.read_rle_line(&mut scanner));
        }
        let encoding = match header.rule_line() {
            Some(rule) if rule.is_history() => Encoding::HistoryRle,
            _ => Encoding::Rle,
        };
        let decoder = Decoder::new(scanner, encoding);
        Ok(Self { format: Format::Rle, header, decoder, title_lines: 0 })
    }
}

/// For text that is known to be RLE.
pub(in crate::pattern) const fn rle(text: &[u8]) -> Result<Preamble<'_>, PatternError> {
    let mut scanner = Scanner::new(text);
    scanner.skip_byte_order_mark();
    scanner.skip_whitespace();
    // A `Pattern` has no use for what comments say, and firmware is smaller for not reading them.
    while scanner.looking_at("#") {
        scanner.take_line();
        scanner.skip_whitespace();
    }
    match scanner.peek() {
        Some(_) => Preamble::rle(Header::NONE, scanner),
        None => Err(EMPTY.at(&scanner)),
    }
}

pub(in crate::pattern) const fn any(text: &[u8]) -> Result<Preamble<'_>, PatternError> {
    let mut scanner = Scanner::new(text);
    scanner.skip_byte_order_mark();
    let mut lead = Lead::NONE;
    while scanner.peek().is_some() {
        if let Some(preamble) = attempt!(lead.read_line(scanner)) {
            return match preamble.header.possible_include {
                Some(error) if !matches!(preamble.format, Format::Rle) => Err(error),
                _ => Ok(preamble),
            };
        }
        scanner.take_line();
        scanner.eat_line_break();
    }
    match lead.header.possible_include {
        Some(error) => Err(error),
        None => lead.with_nothing_after(scanner),
    }
}

/// What has been seen on the way to the first line of cells.
struct Lead<'a> {
    header: Header<'a>,
    title_lines: u32,
    last_title: Option<Scanner<'a>>,
    /// From a heading such as `x,y`, in a title or a comment.
    first_axis: Option<Axis>,
    first_section: Option<Scanner<'a>>,
    has_block: bool,
    /// The first line that could be either a comment or a row of `#` cells.
    first_hash_row: Option<Scanner<'a>>,
    has_hash_comments: bool,
    /// Plaintext's `!Name:`, which is all there is to an empty pattern.
    has_name: bool,
}

impl<'a> Lead<'a> {
    const NONE: Self = Self {
        header: Header::NONE,
        title_lines: 0,
        last_title: None,
        first_axis: None,
        first_section: None,
        has_block: false,
        first_hash_row: None,
        has_hash_comments: false,
        has_name: false,
    };

    /// `None` means that the cells start further on.
    const fn read_line(
        &mut self,
        start: Scanner<'a>,
    ) -> Result<Option<Preamble<'a>>, PatternError> {
        let mut line = start;
        line.skip_spaces();
        let is_mcell = matches!(self.header.format, Some(Format::MCell));
        match line.peek() {
            None | Some(b'\r' | b'\n') => {}
            Some(b'#') if is_mcell && line.eat_word("#L") => {
                attempt!(self.header.read_comments_from(start));
                let encoding = self.header.mcell.encoding(self.header.rule_line());
                return Ok(Some(self.found(Format::MCell, line, encoding)));
            }
            Some(b'#') if !is_hash_comment(line.peek_line()) => {
                if self.first_hash_row.is_none() {
                    self.first_hash_row = Some(start);
                }
            }
            Some(b'#') => attempt!(self.read_comment(line)),
            Some(b'!') => self.has_name |= line.looking_at("!Name:"),
            Some(_) if is_dblife_command(line.peek_line()) => {}
            Some(_) if line.looking_at("[M2]") => {
                let reason = "macrocell files need an allocator; convert this one to RLE";
                return Err(Fault { kind: PatternErrorKind::Macrocell, reason }.at(&line));
            }
            Some(_) if at_rle_line(&line) => return Ok(Some(attempt!(self.rle(line)))),
            Some(_) => {
                if self.title_lines <= MAX_TITLE_LINES
                    && let Some(mut preamble) = attempt!(self.headerless(start))
                {
                    if let Format::Life105 | Format::Life106 = preamble.format {
                        attempt!(preamble.header.read_comments_from(start));
                    }
                    return Ok(Some(preamble));
                }
                self.title_lines = self.title_lines.saturating_add(1);
                self.last_title = Some(line);
                self.first_hash_row = None;
                self.read_heading(line);
            }
        }
        Ok(None)
    }

    const fn read_comment(&mut self, mut line: Scanner<'a>) -> Result<(), PatternError> {
        if self.first_section.is_none() && at_section(&line) {
            self.first_section = Some(line);
        }
        self.has_block |= at_block(&line);
        self.has_hash_comments = true;
        attempt!(self.header.read_comment(line));
        line.advance();
        self.read_heading(line);
        Ok(())
    }

    const fn read_heading(&mut self, line: Scanner<'_>) {
        if let Some(axis) = first_axis_named(line) {
            self.first_axis = Some(axis);
        }
    }

    /// Recognises the first line of cells. `None` means that the line is prose.
    const fn headerless(
        &mut self,
        start: Scanner<'a>,
    ) -> Result<Option<Preamble<'a>>, PatternError> {
        let mut line = start;
        line.skip_spaces();
        let text = line.peek_line();
        if let Some(cells) = attempt!(apgcode(line)) {
            if let Some(slash) = find(text, b'/') {
                attempt!(self.header.set_rule(&line, text.split_at(slash + 1).1));
            }
            return Ok(Some(self.found(Format::Apgcode, cells, Encoding::Apgcode)));
        }
        if line.looking_at("{") && only(text, b"{}0123456789,- \t'\"NESWneswdi") {
            let mut end = line;
            while end.peek().is_some() && !end.looking_at("#") {
                end.advance();
            }
            attempt!(self.header.set_rule(&line, end.since(&line).trim_ascii()));
            return Ok(Some(self.found(Format::Turmite, end, Encoding::PLAIN_PICTURE)));
        }
        if first_axis_named(line).is_some()
            || self.is_size_of_picture(line)
            || self.is_underline(line)
        {
            return Ok(None);
        }
        if only(text, ANY_ROW_ALPHABET)
            && let Some(preamble) = attempt!(self.picture_or_list(start))
        {
            return Ok(Some(preamble));
        }
        if is_prose(text) || is_turmite(text) || only(text, b"-=_,;\" \t") {
            Ok(None)
        } else if find(text, b'$').is_some()
            || find(text, b'!').is_some()
            || only(text, RLE_ALPHABET)
        {
            Ok(Some(attempt!(self.rle(line))))
        } else if matches!(text, [b'.' | b'O' | b'*', ..]) {
            Ok(Some(self.damaged_picture(line)))
        } else {
            Err(UNKNOWN.at(&line))
        }
    }

    const fn picture_or_list(
        &self,
        start: Scanner<'a>,
    ) -> Result<Option<Preamble<'a>>, PatternError> {
        let top = match self.first_hash_row {
            Some(top) => top,
            None => start,
        };
        let survey = self.survey(top);
        if survey.has(b'$') {
            return Ok(None);
        }
        let mut line = start;
        line.skip_spaces();
        // A lone number is the start of a wrapped count, if RLE follows.
        let is_list = at_numbers(&line) && !survey.has(b'!');
        let is_plain_row = only(line.peek_line(), PLAIN_ROW_ALPHABET);

        let has_blocks = self.has_block || survey.has_blocks() || self.is_named_life();
        let sections = match self.first_section {
            Some(section) => section,
            None => start,
        };
        if is_list && (has_blocks || self.first_section.is_some()) {
            return Ok(Some(self.found(Format::Life106, sections, Encoding::Pairs)));
        }
        if has_blocks && (is_plain_row || matches!(survey.alphabet(), Ok(Some(_)))) {
            return Ok(Some(self.found(Format::Life105, sections, Encoding::Blocks)));
        }
        Ok(match survey.alphabet() {
            Err(fault) => return Err(fault.at(&top)),
            Ok(Some(alphabet)) => Some(self.picture(top, alphabet)),
            Ok(None) if is_list => Some(self.list(line)),
            Ok(None) if is_plain_row || survey.has_no_letters() => Some(self.damaged_picture(top)),
            Ok(None) => None,
        })
    }

    const fn is_named_life(&self) -> bool {
        matches!(self.header.format, Some(Format::Life105 | Format::Life106))
    }

    /// A line of `-` or `_` is a row only in a picture that has more of them, or is as wide.
    const fn is_underline(&self, mut line: Scanner<'_>) -> bool {
        let text @ [glyph, ..] = line.take_line() else { return false };
        if !only(text, b"-_") || self.first_hash_row.is_some() {
            return false;
        }
        let below = self.survey(line);
        let is_top_row = self.title_lines == 0 && below.extent()[0] as usize == text.len();
        !((below.has(*glyph) || is_top_row) && matches!(below.alphabet(), Ok(Some(_))))
    }

    /// A bare pair is a row and then a column, unless something says otherwise.
    const fn list(&self, line: Scanner<'a>) -> Preamble<'a> {
        let has_colon = find(line.peek_line(), b':').is_some();
        let has_brackets = find(line.peek_line(), b'(').is_some();
        let is_x_first = match self.first_axis {
            Some(axis) => matches!(axis, Axis::Column),
            None => !has_colon && (has_brackets || self.header.has_keyed_comments),
        };
        if is_x_first {
            self.found(Format::Life106, line, Encoding::Pairs)
        } else if has_colon {
            self.found(Format::Jglf, line, Encoding::RowColumn)
        } else {
            self.found(Format::RowColumn, line, Encoding::RowColumn)
        }
    }

    /// Some programs start a picture with its height, or its width and height.
    const fn is_size_of_picture(&self, mut line: Scanner<'_>) -> bool {
        let text = line.peek_line();
        let Some(first) = line.number() else { return false };
        skip_separators(&mut line);
        let second = line.number();
        if !line.take_line().is_empty() {
            return false;
        }
        // Most lists are ruled out here, with no survey.
        line.skip_whitespace();
        if !only(line.peek_line(), b".Oo*Xx#_-01,; \t") {
            return false;
        }
        let survey = self.survey(line);
        let [width, height] = survey.extent();
        // Rows may leave out the dead cells at their ends.
        let fits = match second {
            Some(second) => {
                first == height && second >= width || second == height && first >= width
            }
            None => first == height && text.len() != width as usize,
        };
        height > 0 && fits && matches!(survey.alphabet(), Ok(Some(_)))
    }

    /// For text in which no line was the start of any cells.
    const fn with_nothing_after(mut self, end: Scanner<'a>) -> Result<Preamble<'a>, PatternError> {
        if let Some(title) = self.last_title
            && self.title_lines <= MAX_TITLE_LINES
            && is_turmite(title.peek_line())
        {
            attempt!(self.header.set_rule(&title, title.peek_line()));
            self.title_lines -= 1;
            return Ok(self.found(Format::Turmite, end, Encoding::PLAIN_PICTURE));
        }
        if let Some(top) = self.first_hash_row
            && self.title_lines <= MAX_TITLE_LINES
            && self.header.format.is_none()
            && !self.has_block
        {
            match self.survey(top).alphabet() {
                Err(fault) => return Err(fault.at(&top)),
                Ok(Some(alphabet)) => return Ok(self.picture(top, alphabet)),
                Ok(None) => {}
            }
        }
        match self.header.format {
            _ if self.last_title.is_some() => Err(UNKNOWN.at(&end)),
            // Its decoder refuses any rows of `#`.
            Some(format)
                if self.is_named_life()
                    && let Some(top) = self.first_hash_row =>
            {
                Ok(self.found(format, top, Encoding::Blocks))
            }
            Some(format) => Ok(self.found(format, end, Encoding::PLAIN_PICTURE)),
            None if self.has_name => Ok(self.picture(end, Alphabet::PLAIN)),
            None => Err(EMPTY.at(&end)),
        }
    }

    const fn survey(&self, top: Scanner<'_>) -> Survey {
        Survey::of(top, self.has_hash_comments || self.title_lines > 0)
    }

    const fn found(&self, format: Format, cells: Scanner<'a>, encoding: Encoding) -> Preamble<'a> {
        let decoder = Decoder::new(cells, encoding);
        Preamble { format, header: self.header, decoder, title_lines: self.title_lines }
    }

    const fn rle(&self, line: Scanner<'a>) -> Result<Preamble<'a>, PatternError> {
        Ok(Preamble { title_lines: self.title_lines, ..attempt!(Preamble::rle(self.header, line)) })
    }

    const fn picture(&self, top: Scanner<'a>, alphabet: Alphabet) -> Preamble<'a> {
        self.found(Format::Plaintext, top, Encoding::Picture(alphabet))
    }

    /// Its decoder will say where the damage is.
    const fn damaged_picture(&self, top: Scanner<'a>) -> Preamble<'a> {
        self.picture(top, Alphabet::PLAIN)
    }
}

/// Where an apgcode's cells start.
const fn apgcode(start: Scanner<'_>) -> Result<Option<Scanner<'_>>, PatternError> {
    let mut scanner = start;
    let has_cells = scanner.eat_word("xs") || scanner.eat_word("xp") || scanner.eat_word("xq");
    let has_number = has_cells || scanner.eat_word("yl");
    if has_number && scanner.number().is_none()
        || !has_number && !scanner.eat_word("zz") && !scanner.eat_word("ov")
    {
        return Ok(None);
    }
    match (scanner.eat(b'_'), has_cells) {
        (false, _) => Ok(None),
        (true, true) => Ok(Some(scanner)),
        (true, false) => {
            let reason = "apgcodes that start yl, zz or ov name a behaviour and hold no cells";
            Err(Fault::unsupported(reason).at(&start))
        }
    }
}

/// Such as `16k35h@!`, which moves dblife's cursor to the top left of the rows that follow.
const fn is_dblife_command(line: &[u8]) -> bool {
    matches!(line, [moves @ .., b'@', b'!'] if only(moves, b"0123456789hjkl"))
}

const fn is_turmite(line: &[u8]) -> bool {
    line.len() >= 2 && looks_like_turmite(line) && find(line, b'$').is_none()
}

/// Whether a line has a word in it that cannot be cells, damaged or not.
const fn is_prose(line: &[u8]) -> bool {
    if find(line, b'$').is_some()
        || only(line, RLE_ALPHABET) && find(line, b' ').is_none() && find(line, b'!').is_some()
    {
        return false;
    }
    let mut rest = line;
    let mut letters = 0;
    let mut foreign = 0;
    while let [byte, tail @ ..] = rest {
        if byte.is_ascii_alphabetic() || *byte >= 0xC3 {
            letters += 1;
            foreign += !matches!(byte.to_ascii_lowercase(), b'b' | b'o' | b'x') as usize;
        } else {
            letters = 0;
            foreign = 0;
        }
        if letters >= 3 && foreign >= 2 {
            return true;
        }
        rest = tail;
    }
    false
}
