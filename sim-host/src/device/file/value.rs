//! The values of a device file's settings, read from TOML and written as TOML.

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::prelude::Size;
use lifelet::render::Rotation;
use lifelet::render::format::ChannelOrder;
use lifelet_device::description::{ColorOrder, Pin};
use toml::Value as Toml;

use crate::formats::parse_size;

const NO_PIN: &str = "none";

pub trait Value {
    /// An error says what the value should have been.
    fn read(&mut self, toml: &Toml) -> Result<()>;

    /// `None` leaves the setting out.
    fn write(&self) -> Option<String>;

    /// All that it can be, if that is only a few things.
    fn choices(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A number in quotes is still a number.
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

/// Spreadsheets and scripts write 3 as 3.0.
pub fn as_whole<N: TryFrom<i64>>(number: f64) -> Option<N> {
    let whole = (number.fract() == 0.0).then_some(number as i64)?;
    whole.try_into().ok()
}

pub fn word(toml: &Toml) -> Option<String> {
    Some(toml.as_str()?.trim().to_lowercase())
}

impl Value for bool {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let value = toml.as_bool().or_else(|| word(toml)?.parse().ok());
        *self = value.context("write true or false")?;
        Ok(())
    }

    fn write(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl Value for u32 {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        *self = whole_number(toml).context(
            "write a whole number with no unit, such as 2000 for 2 A or 400000 for 400 kHz",
        )?;
        Ok(())
    }

    fn write(&self) -> Option<String> {
        Some(self.to_string())
    }
}

/// A current that may be left out.
pub struct Milliamps<'a>(pub &'a mut Option<u32>);

impl Value for Milliamps<'_> {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        self.0.insert(0).read(toml)
    }

    fn write(&self) -> Option<String> {
        self.0.as_ref()?.write()
    }
}

/// Zero stands for a size that is not given.
impl Value for Size {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let size = toml.as_str().and_then(|text| parse_size(text).ok());
        *self = size.context("write a width and a height in quotes, such as \"32x8\"")?;
        Ok(())
    }

    fn write(&self) -> Option<String> {
        (*self != Size::zero()).then(|| format!("\"{}x{}\"", self.width, self.height))
    }
}

const ROTATIONS: [(u32, Rotation); 4] = [
    (0, Rotation::None),
    (90, Rotation::Quarter),
    (180, Rotation::Half),
    (270, Rotation::ThreeQuarters),
];

impl Value for Rotation {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let degrees = whole_number::<i64>(toml).map(|degrees| degrees.rem_euclid(360) as u32);
        let found = ROTATIONS.into_iter().find(|(known, _)| Some(*known) == degrees);
        *self = found.context("write 0, 90, 180 or 270")?.1;
        Ok(())
    }

    fn write(&self) -> Option<String> {
        ROTATIONS.iter().find(|(_, known)| known == self).map(|(degrees, _)| degrees.to_string())
    }

    fn choices(&self) -> Vec<String> {
        ROTATIONS.map(|(degrees, _)| degrees.to_string()).into()
    }
}

const ORDERS: [(&str, ChannelOrder); 6] = [
    ("rgb", ChannelOrder::Rgb),
    ("rbg", ChannelOrder::Rbg),
    ("grb", ChannelOrder::Grb),
    ("gbr", ChannelOrder::Gbr),
    ("brg", ChannelOrder::Brg),
    ("bgr", ChannelOrder::Bgr),
];

fn order_named(name: &str) -> Option<ChannelOrder> {
    ORDERS.into_iter().find(|(known, _)| *known == name).map(|(_, order)| order)
}

fn name_of(order: ChannelOrder) -> Option<&'static str> {
    ORDERS.into_iter().find(|(_, known)| *known == order).map(|(name, _)| name)
}

impl Value for ChannelOrder {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let order = word(toml).and_then(|name| order_named(&name));
        *self = order.context("write r, g and b in some order, such as \"rgb\"")?;
        Ok(())
    }

    fn write(&self) -> Option<String> {
        Some(format!("\"{}\"", name_of(*self)?))
    }

    fn choices(&self) -> Vec<String> {
        ORDERS.map(|(name, _)| name.to_owned()).into()
    }
}

impl Value for ColorOrder {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let name = word(toml).unwrap_or_default();
        self.has_white = name.ends_with('w');
        self.colors = order_named(name.strip_suffix('w').unwrap_or(&name)).context(
            "write r, g and b in some order, such as \"grb\", and then w if the LEDs have white",
        )?;
        Ok(())
    }

    fn write(&self) -> Option<String> {
        Some(format!("\"{}{}\"", name_of(self.colors)?, if self.has_white { "w" } else { "" }))
    }

    fn choices(&self) -> Vec<String> {
        ["", "w"]
            .iter()
            .flat_map(|white| ORDERS.map(|(name, _)| format!("{name}{white}")))
            .collect()
    }
}

/// An LCD has only two orders. It holds whether blue comes first.
pub struct RgbOrBgr<'a>(pub &'a mut bool);

impl Value for RgbOrBgr<'_> {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        *self.0 = match word(toml).as_deref() {
            Some("rgb") => false,
            Some("bgr") => true,
            _ => bail!("write \"rgb\" or \"bgr\""),
        };
        Ok(())
    }

    fn write(&self) -> Option<String> {
        if *self.0 { ChannelOrder::Bgr } else { ChannelOrder::Rgb }.write()
    }

    fn choices(&self) -> Vec<String> {
        vec!["rgb".to_owned(), "bgr".to_owned()]
    }
}

pub struct Brightness<'a>(pub &'a mut u8);

impl Value for Brightness<'_> {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let level = whole_number(toml).filter(|&level| level > 0);
        *self.0 = level.context("write a whole number from 1 to 255")?;
        Ok(())
    }

    fn write(&self) -> Option<String> {
        Some(self.0.to_string())
    }
}

/// It holds tenths.
pub struct Gamma<'a>(pub &'a mut u8);

impl Value for Gamma<'_> {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let gamma = number(toml).filter(|gamma| (1.0..=3.0).contains(gamma));
        let gamma = gamma.context("write a number from 1.0, for none, to 3.0")?;
        *self.0 = (gamma * 10.0).round() as u8;
        Ok(())
    }

    fn write(&self) -> Option<String> {
        Some(format!("{}.{}", *self.0 / 10, *self.0 % 10))
    }
}

pub struct I2cAddress<'a>(pub &'a mut u8);

impl Value for I2cAddress<'_> {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let in_quotes = || u8::from_str_radix(word(toml)?.strip_prefix("0x")?, 16).ok();
        *self.0 = whole_number(toml).or_else(in_quotes).context("write a number such as 0x3C")?;
        Ok(())
    }

    fn write(&self) -> Option<String> {
        Some(format!("{:#04X}", self.0))
    }
}

/// An OLED's offset.
pub struct Column<'a>(pub &'a mut Option<u8>);

impl Value for Column<'_> {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        *self.0 = Some(whole_number(toml).context("write a number of columns")?);
        Ok(())
    }

    fn write(&self) -> Option<String> {
        self.0.map(|column| column.to_string())
    }
}

/// An LCD's offset.
impl Value for Option<[u16; 2]> {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let pair = || match toml.as_array()?.as_slice() {
            [column, row] => Some([whole_number(column)?, whole_number(row)?]),
            _ => None,
        };
        *self = Some(pair().context("write a column and a row, such as [0, 20]")?);
        Ok(())
    }

    fn write(&self) -> Option<String> {
        self.map(|pair| format!("{pair:?}"))
    }
}

impl Value for Pin {
    /// Boards are labelled `GP2`, and their pinouts say `GPIO2`.
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let labelled = || {
            let label = word(toml)?;
            label.strip_prefix("gpio").or(label.strip_prefix("gp"))?.trim().parse().ok()
        };
        *self = whole_number(toml).or_else(labelled).context("write a GPIO's number, 0 to 29")?;
        Ok(())
    }

    fn write(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl Value for Option<Pin> {
    /// Arduino sketches use -1 for a pin that is not wired.
    fn read(&mut self, toml: &Toml) -> Result<()> {
        *self = None;
        if word(toml).as_deref() == Some(NO_PIN) || whole_number(toml) == Some(-1) {
            return Ok(());
        }
        let read = self.insert(0).read(toml);
        read.ok().context("write a GPIO's number, 0 to 29, or \"none\"")
    }

    fn write(&self) -> Option<String> {
        Some(self.map_or(format!("\"{NO_PIN}\""), |pin| pin.to_string()))
    }
}

impl<const N: usize> Value for [Pin; N] {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let list = toml.as_array().filter(|list| list.len() == N);
        let list = list.with_context(|| format!("write {N} pins in square brackets"))?;
        self.iter_mut().zip(list).try_for_each(|(pin, toml)| pin.read(toml))
    }

    fn write(&self) -> Option<String> {
        Some(format!("{self:?}"))
    }
}

/// The last pins may be left out.
impl<const N: usize> Value for [Option<Pin>; N] {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        let list = toml.as_array().map_or(std::slice::from_ref(toml), Vec::as_slice);
        ensure!(list.len() <= N, "write at most {N} pins");
        self.fill(None);
        self.iter_mut().zip(list).try_for_each(|(pin, toml)| pin.read(toml))
    }

    fn write(&self) -> Option<String> {
        let len = self.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let pins: Vec<String> = self[..len].iter().filter_map(Value::write).collect();
        Some(format!("[{}]", pins.join(", ")))
    }
}

impl<V: Value> Value for &mut V {
    fn read(&mut self, toml: &Toml) -> Result<()> {
        V::read(self, toml)
    }

    fn write(&self) -> Option<String> {
        V::write(self)
    }

    fn choices(&self) -> Vec<String> {
        V::choices(self)
    }
}
