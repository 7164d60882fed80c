//! A rule as Chan's programs save it: an object in JSON, or `Lenia(R=13,…)` in an RLE header.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value};

use super::{Core, Growth, GrowthShape, Kernel, LeniaRule, check_channels, check_kernels, values};
use crate::Error;

/// One kernel. The first also speaks for the whole rule.
#[derive(Deserialize, Serialize)]
pub(crate) struct Params {
    #[serde(rename = "R")]
    radius: Number,
    #[serde(rename = "T")]
    time_scale: Number,
    b: Rings,
    m: f64,
    s: f64,
    /// The earliest files have only the first core and the first growth.
    #[serde(default = "first")]
    kn: Number,
    #[serde(default = "first")]
    gn: Number,
    /// The kernel's own radius, as a share of `R`.
    #[serde(skip_serializing_if = "Option::is_none")]
    r: Option<f64>,
    /// The kernel's weight among the others, which for a lone kernel cancels out.
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<f64>,
    /// The channel that the kernel reads, and the one that it changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    c: Option<[usize; 2]>,
    /// Our additions, since Chan's program does not save its options.
    #[serde(skip_serializing_if = "Option::is_none")]
    clip: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    update: Option<String>,
    /// Keys that mean nothing to lifelet, which are written back as they were.
    #[serde(flatten)]
    pub(crate) unknown: Map<String, Value>,
}

/// The heights of a kernel's rings.
#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "the rings b should be like \"1,1/2\" or [1, 0.5]")]
enum Rings {
    Text(String),
    Numbers(Vec<f64>),
    One(f64),
}

fn first() -> Number {
    1.into()
}

/// Spells a shape's number, which some programs write as `2.0`, with no point.
fn shape_text(number: &Number) -> String {
    number.as_f64().unwrap_or(f64::NAN).to_string()
}

pub(crate) fn free_rings() -> Error {
    Error::syntax("it is from LeniaF, whose free rings and weights are not supported")
}

impl Params {
    pub(crate) fn of(rule: &LeniaRule, index: usize, unknown: Map<String, Value>) -> Self {
        // Chan's program needs whole numbers written as such.
        let number = |value: f64| match Number::from_f64(value) {
            Some(number) if value.fract() != 0.0 => number,
            _ => (value as u64).into(),
        };
        let kernel = &rule.kernels[index];
        let growth = kernel.growth();
        let is_extended = !rule.is_classic();
        Self {
            radius: number(rule.radius()),
            time_scale: number(rule.time_scale()),
            b: Rings::Text(values::rings_text(kernel.rings())),
            m: growth.center(),
            s: growth.width(),
            kn: (kernel.core() as u64).into(),
            gn: (growth.shape() as u64).into(),
            r: is_extended.then_some(kernel.radius_share),
            h: is_extended.then_some(kernel.weight),
            c: is_extended.then_some([kernel.source, kernel.target]),
            clip: (index == 0 && rule.has_soft_clip).then(|| "soft".to_owned()),
            update: (index == 0 && rule.is_asymptotic).then(|| "asymptotic".to_owned()),
            unknown,
        }
    }

    /// Reads one kernel of an RLE header, such as `R=13,b=[1,1/2]`.
    fn from_list(list: &str) -> Result<Self, Error> {
        let mut is_in_brackets = false;
        let ends_item = |character: char| {
            is_in_brackets = character == '[' || is_in_brackets && character != ']';
            character == ',' && !is_in_brackets
        };
        let mut fields = Map::new();
        for item in list.split(ends_item) {
            let (key, value) = item.split_once('=').unwrap_or((item, ""));
            let value = match key.trim() {
                // Its fractions are not JSON.
                "b" => value.trim().trim_matches(['[', ']']).into(),
                "c0" => return Err(free_rings()),
                _ => value.parse().map_err(|_| {
                    Error::Syntax(format!("\"{item:.20}\" should be a name, = and a number"))
                })?,
            };
            fields.insert(key.trim().to_owned(), value);
        }
        Self::from_fields(fields)
    }

    /// Reads the parameters that Chan's tutorial writes beside the cells. They name no shapes: its
    /// growth is Gaussian, and the exponential ring is the nearest to its own.
    pub(crate) fn from_tutorial(mut fields: Map<String, Value>) -> Result<Self, Error> {
        if fields.contains_key("kernels") {
            return Err(Error::syntax("its list of \"kernels\" is not supported; use \"params\""));
        }
        fields.entry("b").or_insert(1.into());
        fields.entry("kn").or_insert((Core::Exponential as u64).into());
        fields.entry("gn").or_insert((GrowthShape::Gaussian as u64).into());
        Self::from_fields(fields)
    }

    fn from_fields(fields: Map<String, Value>) -> Result<Self, Error> {
        serde_json::from_value(Value::Object(fields)).map_err(Error::syntax)
    }

    fn kernel(&self) -> Result<Kernel, Error> {
        let growth = Growth::new(values::growth_shape(&shape_text(&self.gn))?, self.m, self.s)?;
        let core = values::core(&shape_text(&self.kn))?;
        let rings = match &self.b {
            Rings::Text(list) => values::rings(list)?,
            Rings::Numbers(heights) => heights.clone(),
            Rings::One(height) => vec![*height],
        };
        let kernel = Kernel::new(&rings, core, growth)?;
        kernel.with_weight(self.h.unwrap_or(1.0))?.with_radius_share(self.r.unwrap_or(1.0))
    }
}

/// Returns the rule of a file's kernels, for cells that have some channels.
pub(crate) fn rule_of(params: &[Params], channels: usize) -> Result<LeniaRule, Error> {
    check_channels(channels)?;
    check_kernels(params.len())?;
    let implied = implied_channels(params.len(), channels);
    let mut kernels = Vec::new();
    for (index, params) in params.iter().enumerate() {
        let [source, target] = params.c.or(implied.get(index).copied()).ok_or_else(|| {
            Error::syntax("its kernels need \"c\", to say which channels they read and feed")
        })?;
        kernels.push(params.kernel()?.with_channels(source, target));
    }
    let first = &params[0];
    let mut rule = LeniaRule {
        radius: first.radius.as_f64().unwrap_or(f64::NAN),
        time_scale: first.time_scale.as_f64().unwrap_or(f64::NAN),
        has_soft_clip: first.clip.as_deref().map_or(Ok(false), values::is_soft_clip)?,
        is_asymptotic: first.update.as_deref().map_or(Ok(false), values::is_asymptotic)?,
        ..LeniaRule::default()
    };
    // A lone kernel's weight cancels out, and its radius may as well be the rule's.
    if let ([kernel], 1) = (&mut kernels[..], channels) {
        // Rounded, so that 9 times 0.6 is 5.4 and not 5.3999….
        let radius = (rule.radius_of(kernel) * 1e9).round() / 1e9;
        if kernel.radius_share != 1.0 && radius >= 2.0 {
            rule.radius = radius;
            kernel.radius_share = 1.0;
        }
        kernel.weight = f64::from(kernel.weight > 0.0);
    }
    rule.with_kernels(channels, &kernels)
}

/// Lists the channels of kernels that do not say: each channel's own, and then one for each pair. It
/// is empty if the numbers do not add up.
fn implied_channels(kernels: usize, channels: usize) -> Vec<[usize; 2]> {
    let pairs = (0..channels).flat_map(|source| (0..channels).map(move |target| [source, target]));
    let mut crossing = Vec::from_iter(pairs.filter(|[source, target]| source != target));
    if kernels < channels * channels {
        crossing.clear();
    }
    let own = kernels - crossing.len();
    if !own.is_multiple_of(channels) {
        return Vec::new();
    }
    (0..own).map(|index| [index / (own / channels); 2]).chain(crossing).collect()
}

/// Reads what is inside `Lenia(…)`, where each kernel may have braces round it.
pub(super) fn rule_of_list(list: &str) -> Result<LeniaRule, Error> {
    let kernels = list.split('}').map(|kernel| kernel.trim_start_matches([',', ' ', '{']).trim());
    let kernels = kernels.filter(|kernel| !kernel.is_empty()).take(LeniaRule::MAX_KERNELS + 1);
    let params: Vec<Params> = kernels.map(Params::from_list).collect::<Result<_, _>>()?;
    if params.iter().any(|params| params.c.is_some_and(|channels| channels != [0, 0])) {
        return Err(Error::syntax(
            "it has several channels; open the .json that was saved with it",
        ));
    }
    rule_of(&params, 1)
}
