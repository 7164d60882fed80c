//! The values of a device file's settings, read from TOML and written as TOML.

use std::num::NonZeroU8;

use anyhow::{Context, Result, ensure};
use embedded_graphics::prelude::Size;
use lifelet::render::Rotation;
use lifelet::render::format::ChannelOrder;
use lifelet_device::description::{ColorOrder, Multiplex, Pin, RowDriver, Turns};
use toml::Value as Toml;

use crate::formats::parse_size;

const NO_PIN: &str = "none";

const ORDERS: [(&str, ChannelOrder); 6] = [
    ("rgb", ChannelOrder::Rgb),
    ("rbg", ChannelOrder::Rbg),
    ("grb", ChannelOrder::Grb),
    ("gbr", ChannelOrder::Gbr),
    ("brg", ChannelOrder::Brg),
    ("bgr", ChannelOrder::Bgr),
];

pub const ROTATIONS: [(i64, Rotation); 4] = [
    (0, Rotation::None),
    (90, Rotation::Quarter),
    (180, Rotation::Half),
    (270, Rotation::ThreeQuarters),
];

type Setter<'a> = Box<dyn FnMut(&Toml) -> Result<()> + 'a>;

/// One field of a device, with what it held when it was borrowed.
pub struct Value<'a> {
    /// The value as TOML. `None` leaves the setting out.
    pub text: Option<String>,
    /// Every allowed value, if there are only a few.
    pub choices: Vec<String>,
    /// The GPIOs that it names, each with the label printed on the part.
    pub pins: Vec<(Pin, &'static str)>,
    /// Stores a new value in the field. An error says what the value should have been.
    pub set: Setter<'a>,
}

impl<'a> Value<'a> {
    fn new<T>(
        text: impl Into<Option<String>>,
        field: &'a mut T,
        parse: impl Fn(&Toml) -> Result<T> + 'a,
    ) -> Self {
        Self::with_setter(text, move |toml| parse(toml).map(|value| *field = value))
    }

    fn with_setter(
        text: impl Into<Option<String>>,
        set: impl FnMut(&Toml) -> Result<()> + 'a,
    ) -> Self {
        Self { text: text.into(), choices: Vec::new(), pins: Vec::new(), set: Box::new(set) }
    }
}

/// Reads a number, which may be in quotes.
fn number(toml: &Toml) -> Option<f64> {
    match toml {
        Toml::Integer(number) => Some(*number as f64),
        Toml::Float(number) => Some(*number),
        _ => toml.as_str()?.trim().parse().ok(),
    }
}

fn whole_number<N: TryFrom<i64>>(toml: &Toml) -> Option<N> {
    as_whole(number(toml)?)
}

/// Converts a number that has no fraction, since spreadsheets and scripts write 3 as 3.0.
pub fn as_whole<N: TryFrom<i64>>(number: f64) -> Option<N> {
    let whole = (number.fract() == 0.0).then_some(number as i64)?;
    whole.try_into().ok()
}

fn word(toml: &Toml) -> Option<String> {
    Some(toml.as_str()?.trim().to_lowercase())
}

fn parse_quantity(toml: &Toml) -> Result<u32> {
    whole_number(toml)
        .context("write a whole number with no unit, such as 2000 for 2 A or 400000 for 400 kHz")
}

/// Reads a GPIO's number. Boards are labelled `GP2`, and their pinouts say `GPIO2`.
fn parse_pin(toml: &Toml) -> Result<Pin> {
    let labelled = || {
        let label = word(toml)?;
        label.strip_prefix("gpio").or(label.strip_prefix("gp"))?.trim().parse().ok()
    };
    whole_number(toml).or_else(labelled).context("write a GPIO's number, 0 to 29")
}

/// Reads a pin that may be unwired, for which Arduino sketches use -1.
fn parse_optional_pin(toml: &Toml) -> Result<Option<Pin>> {
    if word(toml).as_deref() == Some(NO_PIN) || whole_number(toml) == Some(-1) {
        return Ok(None);
    }
    parse_pin(toml).ok().map(Some).context("write a GPIO's number, 0 to 29, or \"none\"")
}

fn print_optional_pin(pin: &Option<Pin>) -> String {
    pin.map_or(format!("\"{NO_PIN}\""), |pin| pin.to_string())
}

pub fn switch(field: &mut bool) -> Value<'_> {
    Value::new(field.to_string(), field, |toml| {
        toml.as_bool().or_else(|| word(toml)?.parse().ok()).context("write true or false")
    })
}

pub fn hertz(field: &mut u32) -> Value<'_> {
    Value::new(field.to_string(), field, parse_quantity)
}

/// Binds a current or a rate, which may be left to its default.
pub fn optional_quantity(field: &mut Option<u32>) -> Value<'_> {
    Value::new(field.map(|number| number.to_string()), field, |toml| parse_quantity(toml).map(Some))
}

/// Binds a size. Zero stands for one that is not given.
pub fn size(field: &mut Size) -> Value<'_> {
    let text = (*field != Size::zero()).then(|| format!("\"{}x{}\"", field.width, field.height));
    Value::new(text, field, |toml| {
        let size = toml.as_str().and_then(|text| parse_size(text).ok());
        size.context("write a width and a height in quotes, such as \"32x8\"")
    })
}

fn parse_rotation(toml: &Toml) -> Result<Rotation> {
    let degrees = whole_number::<i64>(toml).map(|degrees| degrees.rem_euclid(360));
    let found = ROTATIONS.into_iter().find(|(known, _)| Some(*known) == degrees);
    Ok(found.context("write 0, 90, 180 or 270")?.1)
}

fn degrees(rotation: Rotation) -> i64 {
    ROTATIONS.into_iter().find(|&(_, known)| known == rotation).map_or(0, |(degrees, _)| degrees)
}

pub fn rotation(field: &mut Rotation) -> Value<'_> {
    let value = Value::new(degrees(*field).to_string(), field, parse_rotation);
    Value { choices: ROTATIONS.map(|(degrees, _)| degrees.to_string()).into(), ..value }
}

/// Binds one turn for all the tiles, or a list with a turn for each.
pub fn tile_rotation<'a>(all: &'a mut Rotation, each: &'a mut Turns) -> Value<'a> {
    let list = Vec::from_iter((0..).map_while(|tile| each.get(tile)).map(degrees));
    let text = if list.is_empty() { degrees(*all).to_string() } else { format!("{list:?}") };
    Value::with_setter(text, move |toml| {
        match toml.as_array() {
            None => *all = parse_rotation(toml)?,
            Some(list) => {
                ensure!(!list.is_empty(), "write a turn for each tile, such as [0, 180]");
                let rotations: Vec<_> = list.iter().map(parse_rotation).collect::<Result<_>>()?;
                let too_many = || format!("a list has at most {} turns", Turns::MAX);
                *each = Turns::new(&rotations).with_context(too_many)?;
            }
        }
        Ok(())
    })
}

pub fn tile_order<const N: usize>(field: &mut [Option<NonZeroU8>; N]) -> Value<'_> {
    let list = Vec::from_iter(field.iter().flatten());
    Value::new((!list.is_empty()).then(|| format!("{list:?}")), field, |toml| {
        let list = toml.as_array().map_or(std::slice::from_ref(toml), Vec::as_slice);
        ensure!(list.len() <= N, "write at most {N} numbers");
        parse_each(list, |toml| {
            let number = whole_number(toml).and_then(NonZeroU8::new);
            number.map(Some).context("number the panels from 1, such as [4, 3, 1, 2]")
        })
    })
}

/// Binds the number of addresses, which panels give as `1/8` or `8S`.
pub fn scan(field: &mut Option<NonZeroU8>) -> Value<'_> {
    Value::new(field.map(|scan| scan.to_string()), field, |toml| {
        let as_printed = || {
            let word = word(toml)?;
            let fraction = word.strip_prefix("1/").or(word.strip_prefix("1:"));
            fraction.unwrap_or(&word).trim_end_matches('s').trim().parse().ok()
        };
        let scan = whole_number(toml).or_else(as_printed).and_then(NonZeroU8::new);
        scan.map(Some).context("write a number, such as 8 for 1/8 scan")
    })
}

pub fn multiplex(field: &mut Option<NonZeroU8>) -> Value<'_> {
    Value::new(field.map(|number| number.to_string()), field, |toml| {
        let number = whole_number(toml).filter(|it| *it == 0 || Multiplex::NUMBERS.contains(it));
        number.map(NonZeroU8::new).with_context(|| format!("write one of {:?}", Multiplex::NUMBERS))
    })
}

pub fn row_driver(field: &mut RowDriver) -> Value<'_> {
    let named = vec![
        ("binary", RowDriver::Binary),
        ("sm5266p", RowDriver::Sm5266),
        ("sm5368", RowDriver::Sm5368),
        ("abcd", RowDriver::Abcd),
    ];
    choice(field, named, "write \"binary\", \"sm5266p\", \"sm5368\" or \"abcd\"")
}

/// Binds a field that is one of some named values. `advice` is the error for any other.
fn choice<'a, T: Copy + PartialEq>(
    field: &'a mut T,
    named: Vec<(impl ToString, T)>,
    advice: &'static str,
) -> Value<'a> {
    let (names, values): (Vec<String>, Vec<T>) =
        named.into_iter().map(|(name, value)| (name.to_string(), value)).unzip();
    let choices = names.clone();
    let current = values.iter().position(|value| value == field);
    let value =
        Value::new(current.map(|index| format!("\"{}\"", names[index])), field, move |toml| {
            let index = word(toml).and_then(|typed| names.iter().position(|name| *name == typed));
            Ok(values[index.context(advice)?])
        });
    Value { choices, ..value }
}

pub fn channel_order(field: &mut ChannelOrder) -> Value<'_> {
    choice(field, ORDERS.into(), "write r, g and b in some order, such as \"rgb\"")
}

pub fn color_order(field: &mut ColorOrder) -> Value<'_> {
    let named = [("", false), ("w", true)].into_iter().flat_map(|(suffix, has_white)| {
        ORDERS.map(|(name, colors)| (format!("{name}{suffix}"), ColorOrder { colors, has_white }))
    });
    let advice =
        "write r, g and b in some order, such as \"grb\", and then w if the LEDs have white";
    choice(field, named.collect(), advice)
}

pub fn rgb_or_bgr(is_bgr: &mut bool) -> Value<'_> {
    choice(is_bgr, vec![("rgb", false), ("bgr", true)], "write \"rgb\" or \"bgr\"")
}

pub fn brightness(field: &mut u8) -> Value<'_> {
    Value::new(field.to_string(), field, |toml| {
        whole_number(toml).filter(|&level| level > 0).context("write a whole number from 1 to 255")
    })
}

pub fn gamma(tenths: &mut u8) -> Value<'_> {
    Value::new(format!("{}.{}", *tenths / 10, *tenths % 10), tenths, |toml| {
        let gamma = number(toml).filter(|gamma| (1.0..=3.0).contains(gamma));
        let gamma = gamma.context("write a number from 1.0, for none, to 3.0")?;
        Ok((gamma * 10.0).round() as u8)
    })
}

pub fn i2c_address(field: &mut u8) -> Value<'_> {
    Value::new(format!("{field:#04X}"), field, |toml| {
        let in_quotes = || u8::from_str_radix(word(toml)?.strip_prefix("0x")?, 16).ok();
        whole_number(toml).or_else(in_quotes).context("write a number such as 0x3C")
    })
}

pub fn oled_offset(field: &mut Option<u8>) -> Value<'_> {
    Value::new(field.map(|column| column.to_string()), field, |toml| {
        whole_number(toml).map(Some).context("write a number of columns")
    })
}

pub fn lcd_offset(field: &mut Option<[u16; 2]>) -> Value<'_> {
    Value::new(field.map(|pair| format!("{pair:?}")), field, |toml| {
        let pair = || match toml.as_array()?.as_slice() {
            [column, row] => Some([whole_number(column)?, whole_number(row)?]),
            _ => None,
        };
        pair().map(Some).context("write a column and a row, such as [0, 20]")
    })
}

pub fn pin<'a>(field: &'a mut Pin, label: &'static str) -> Value<'a> {
    Value { pins: vec![(*field, label)], ..Value::new(field.to_string(), field, parse_pin) }
}

pub fn optional_pin<'a>(field: &'a mut Option<Pin>, label: &'static str) -> Value<'a> {
    let pins = Vec::from_iter(field.map(|pin| (pin, label)));
    Value { pins, ..Value::new(print_optional_pin(field), field, parse_optional_pin) }
}

pub fn pins<'a, const N: usize>(field: &'a mut [Pin; N], labels: [&'static str; N]) -> Value<'a> {
    let pins = field.iter().copied().zip(labels).collect();
    let value = Value::new(format!("{field:?}"), field, |toml| {
        let list = toml.as_array().filter(|list| list.len() == N);
        let list = list.with_context(|| format!("write {N} pins in square brackets"))?;
        parse_each(list, parse_pin)
    });
    Value { pins, ..value }
}

/// Binds a list of pins, of which the last may be left out.
pub fn optional_pins<'a, const N: usize>(
    field: &'a mut [Option<Pin>; N],
    labels: [&'static str; N],
) -> Value<'a> {
    let pins = field.iter().zip(labels).filter_map(|(&pin, label)| Some((pin?, label))).collect();
    let len = field.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let items = Vec::from_iter(field[..len].iter().map(print_optional_pin));
    let value = Value::new(format!("[{}]", items.join(", ")), field, |toml| {
        let list = toml.as_array().map_or(std::slice::from_ref(toml), Vec::as_slice);
        ensure!(list.len() <= N, "write at most {N} pins");
        parse_each(list, parse_optional_pin)
    });
    Value { pins, ..value }
}

/// Reads a list into the start of an array.
fn parse_each<T: Copy + Default, const N: usize>(
    list: &[Toml],
    parse: fn(&Toml) -> Result<T>,
) -> Result<[T; N]> {
    let mut items = [T::default(); N];
    for (item, toml) in items.iter_mut().zip(list) {
        *item = parse(toml)?;
    }
    Ok(items)
}
