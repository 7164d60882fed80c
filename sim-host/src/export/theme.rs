//! The colours of a picture.

use embedded_graphics::{
    pixelcolor::{Gray8, Rgb888},
    prelude::*,
};
use lifelet::render::color::{FULL, from_hex, gradient, mix};

use crate::formats::{Family, WorldRule};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theme {
    pub background: Rgb888,
    /// Whether files leave the background see-through.
    pub is_transparent: bool,
    /// State 1.
    pub cell: Rgb888,
    /// States 2 and up, spread over however many a rule has.
    pub accents: Vec<Rgb888>,
    pub grid: Rgb888,
    pub ant: Rgb888,
    /// Lenia's colour map, one of [`color_maps`]. With none, it fades through the colours above.
    pub color_map: Option<&'static str>,
    /// Whether Lenia's cells blend into each other.
    pub is_smooth: bool,
}

/// In each, equal steps of value look like equal steps of lightness.
const COLOR_MAPS: [(&str, colorous::Gradient); 5] = [
    ("magma", colorous::MAGMA),
    ("inferno", colorous::INFERNO),
    ("viridis", colorous::VIRIDIS),
    ("plasma", colorous::PLASMA),
    ("cividis", colorous::CIVIDIS),
];

pub fn color_maps() -> impl Iterator<Item = &'static str> {
    COLOR_MAPS.iter().map(|&(name, _)| name)
}

/// Name, then background, cell, grid, ant and accents.
const THEMES: [(&str, [u32; 7]); 7] = [
    ("night", [0x10141C, 0x7FE8C8, 0x1D2430, 0xFF5470, 0x3D8BFD, 0x9B5DE5, 0xF9C846]),
    ("green", [0xFFFFFF, 0x008000, 0xD9DED9, 0xD7263D, 0x7CC47F, 0x2B6CB0, 0xE0A526]),
    ("paper", [0xF7F3EA, 0x22201C, 0xE2DCCD, 0xD7263D, 0xC8553D, 0x588B8B, 0xE9B44C]),
    ("ember", [0x140B0A, 0xFFD166, 0x271715, 0x6FE3FF, 0xF3722C, 0xB5179E, 0x5A189A]),
    ("ocean", [0x06121F, 0xE0FBFF, 0x0F2235, 0xFFB703, 0x38BDF8, 0x2563EB, 0x1E3A8A]),
    ("neon", [0x120A24, 0xFF4FA3, 0x1F1438, 0xFFF275, 0x22D3EE, 0x7C5CFF, 0xB6F36B]),
    ("mono", [0x000000, 0xFFFFFF, 0x222222, 0xFF3030, 0xAAAAAA, 0x777777, 0x444444]),
];

impl Theme {
    pub fn names() -> impl Iterator<Item = &'static str> {
        THEMES.iter().map(|&(name, _)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        let place = THEMES.iter().position(|(known, _)| *known == name)?;
        Some(if place == 0 { Self::default() } else { Self::from_hex(THEMES[place].1) })
    }

    fn from_hex(colors: [u32; 7]) -> Self {
        let [background, cell, grid, ant, accents @ ..] = colors.map(from_hex);
        Self {
            background,
            is_transparent: false,
            cell,
            accents: accents.to_vec(),
            grid,
            ant,
            color_map: None,
            is_smooth: true,
        }
    }

    /// Returns a colour for each of Lenia's levels.
    pub fn levels(&self) -> Vec<Rgb888> {
        let map = COLOR_MAPS.iter().find(|(name, _)| Some(*name) == self.color_map);
        let stops =
            [self.background, self.accents.first().copied().unwrap_or(self.cell), self.cell];
        let color = |level: u8| match map {
            Some((_, map)) => {
                let (red, green, blue) = map.eval_rational(level.into(), 256).into_tuple();
                Rgb888::new(red, green, blue)
            }
            None => gradient(&stops, u32::from(level) * FULL / 255),
        };
        (0..=u8::MAX).map(color).collect()
    }

    /// Returns a colour for each of the rule's states.
    pub fn palette(&self, rule: &WorldRule) -> Vec<Rgb888> {
        let mut palette = self.state_colors(rule);
        // A see-through background is known by its colour, so nothing else may have that.
        while self.is_transparent
            && (palette[1..].contains(&palette[0]) || [self.grid, self.ant].contains(&palette[0]))
        {
            palette[0] = from_hex(palette[0].into_storage() + 1);
        }
        palette
    }

    /// Returns the colour of the pixels that are to be see-through.
    pub fn clear_color(&self, rule: &WorldRule) -> Option<Rgb888> {
        self.is_transparent.then(|| self.palette(rule)[0])
    }

    /// Returns the rule's own colours, unless others have been chosen for the cells.
    fn own_colors(&self, rule: &WorldRule) -> Option<Vec<Rgb888>> {
        /// A table that was made for a background this light may have black cells.
        const LIGHT: u8 = 64;
        let default = Self::default();
        let extended = rule
            .extended()
            .filter(|_| self.cell == default.cell && self.accents == default.accents)?;
        let states = (0..=u8::MAX).take(rule.states().into());
        let mut colors: Vec<Rgb888> =
            states.map(|state| extended.color(state)).collect::<Option<_>>()?;
        if self.background != default.background || Gray8::from(colors[0]).luma() < LIGHT {
            colors[0] = self.background;
        }
        Some(colors)
    }

    fn state_colors(&self, rule: &WorldRule) -> Vec<Rgb888> {
        if rule.lenia().is_some() {
            return self.levels();
        }
        if let Some(colors) = self.own_colors(rule) {
            return colors;
        }
        let extra = usize::from(rule.states()) - 2;
        let mut stops =
            if self.accents.is_empty() { vec![self.cell] } else { self.accents.clone() };
        if extra > stops.len() && matches!(rule.family(), Family::Life | Family::Larger) {
            // Dying cells fade out, without quite vanishing.
            stops.truncate(2);
            stops.push(mix(stops[stops.len() - 1], self.background, FULL * 4 / 5));
        }
        let accent = |index: usize| {
            if extra <= stops.len() {
                stops[index]
            } else {
                gradient(&stops, index as u32 * FULL / (extra - 1) as u32)
            }
        };
        [self.background, self.cell].into_iter().chain((0..extra).map(accent)).collect()
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self { color_map: Some(COLOR_MAPS[0].0), ..Self::from_hex(THEMES[0].1) }
    }
}

/// Spells a colour as `#20c0ff`.
pub fn hex_of(color: Rgb888) -> String {
    format!("#{:06x}", color.into_storage())
}

/// Parses any CSS colour, less its transparency.
pub fn parse_color(text: &str) -> Option<Rgb888> {
    let [red, green, blue, _] = csscolorparser::parse(text).ok()?.to_rgba8();
    Some(Rgb888::new(red, green, blue))
}
