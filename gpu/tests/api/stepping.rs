//! What every backend must do. These run on the CPU here, and on a GPU from `gpu`.

use std::num::NonZeroUsize;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::prelude::*;
use lifelet_gpu::{Backend, Error, Field, Kernel, Lenia, LeniaRule};

use crate::{COLOR, after, assert_close, rule, soup, start};

/// The masses are from Bert Chan's reference code, in float64.
fn follows_the_reference(backend: &Backend) {
    let (sin, cos) = 0.4_f64.sin_cos();
    let seed = Field::from_fn(Size::new(128, 128), |cell| {
        let [dx, dy] = [cell.x, cell.y].map(|place| f64::from(place - 64) / 13.0);
        let x = dx * cos + dy * sin;
        let y = dy * cos - dx * sin;
        let bump = |distance: f64, width: f64| (-(distance / width).powi(2)).exp();
        (1.25 * bump((x - 0.18).hypot(y), 0.28) + 0.22 * bump(x.hypot(y) - 0.73, 0.145)) as f32
    });
    let seed = seed.unwrap();
    for row in include_str!("lenia-formula.tsv").lines().skip(1) {
        let [shape, steps, mass, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let steps = steps.parse().unwrap();
        let mass = mass.parse::<f64>().unwrap();
        let found = after(steps, &rule(&format!("kn={shape},gn={shape}")), &seed, backend).mass();
        let tolerance = if steps <= 50 { 1e-5 } else { 1e-4 };
        assert!((found / mass - 1.0).abs() < tolerance, "{row}: {found}");
    }
}

fn life_equals_the_engine(backend: &Backend) {
    let mut grid = Grid::<67, 40>::new();
    grid.fill_soup(Soup::new(Density::percent(40), 3));
    let as_field =
        |grid: &Grid<67, 40>| Field::from_fn(grid.size(), |cell| grid.state(cell).into()).unwrap();
    let mut lenia = start(&LeniaRule::life(), &as_field(&grid), backend);
    for steps in [1, 2, 200] {
        (0..steps).for_each(|_| grid.step(&rule!("Life")));
        lenia.step(steps).unwrap();
        assert!(grid.population() > 50);
        assert_eq!(lenia.read().unwrap(), as_field(&grid));
    }
}

pub fn a_changed_rule_takes_over(backend: &Backend) {
    let mut field = soup(&rule(""), 70, 48);
    let mut lenia = start(&rule(""), &field, backend);
    for next in [
        "m=0.2,s=0.05",
        "R=4,s=0.05",
        "R=20,b=1,1/2,s=0.05",
        "R=20,b=1,1/2,s=0.05,kn=1,T=4",
        "s=0.05,k=2,m=0.3",
        "s=0.05,h=0,k=2,m=0.3,s=0.1",
    ]
    .map(rule)
    {
        lenia.set_rule(next.clone()).unwrap();
        assert!(matches!(
            lenia.set_rule(rule("R=25")),
            Err(Error::KernelTooWide { kernel: 49, .. })
        ));
        lenia.step(1).unwrap();
        field = after(1, &next, &field, &Backend::cpu());
        assert_close(&lenia.read().unwrap(), &field, &next);
    }
}

fn a_patch_wraps_and_touches_nothing_else(backend: &Backend) {
    let mut lenia =
        start(&LeniaRule::life(), &Field::from_fn(Size::new(4, 3), |_| 1.0).unwrap(), backend);
    let patch = Field::from_fn(Size::new(2, 2), |cell| (cell.x + 2 * cell.y) as f32 / 4.0).unwrap();
    lenia.write(&patch, Point::new(-1, 5)).unwrap();
    lenia.write(&Field::default(), Point::new(i32::MAX, i32::MIN)).unwrap();
    let expected = [[0.75, 1.0, 1.0, 0.5], [1.0; 4], [0.25, 1.0, 1.0, 0.0]];
    assert_eq!(lenia.read().unwrap().cells(), expected.as_flattened());
}

pub fn check(backend: &Backend) {
    follows_the_reference(backend);
    life_equals_the_engine(backend);
    a_changed_rule_takes_over(backend);
    channels_and_options_follow_the_formula(backend);
    a_patch_wraps_and_touches_nothing_else(backend);
}

#[test]
fn the_cpu_does_what_every_backend_must() {
    check(&Backend::cpu());
}

/// Takes a step by the formula, a cell at a time.
fn plain_step(rule: &LeniaRule, field: &Field) -> Field {
    let side = Point::zero() + field.size();
    let offsets = Rectangle::with_center(Point::zero(), Size::new_equal(rule.diameter()));
    let taps_of = |kernel: &Kernel| {
        let radius = rule.radius() * kernel.radius_share();
        let tap = |at: Point| (at, kernel.at(f64::from(at.x).hypot(at.y.into()) / radius));
        Vec::from_iter(offsets.points().map(tap).filter(|tap| tap.1 > 0.0))
    };
    let taps = Vec::from_iter(rule.kernels().iter().map(taps_of));
    let value = |channel: usize, cell: Point| {
        let before = f64::from(field.get_in(channel, cell));
        let (mut change, mut weights) = (0.0, 0.0);
        for (kernel, taps) in rule.kernels().iter().zip(&taps).filter(|it| it.0.target() == channel)
        {
            let (mut sum, mut total) = (0.0, 0.0);
            for &(offset, weight) in taps {
                let Point { x, y } = cell + offset + side;
                sum += weight
                    * f64::from(field.get_in(kernel.source(), Point::new(x % side.x, y % side.y)));
                total += weight;
            }
            let growth = f64::from(kernel.growth().at((sum / total) as f32));
            change += kernel.weight()
                * if rule.is_asymptotic() { (growth + 1.0) / 2.0 - before } else { growth };
            weights += kernel.weight();
        }
        let t = rule.time_scale();
        let x = before + change / weights / t;
        match () {
            () if weights == 0.0 => before,
            () if rule.has_soft_clip() => -(1.0 / ((t * x).exp() + 1.0) + (-t).exp()).ln() / t,
            () => x,
        }
    };
    Field::from_channels_fn(field.size(), field.channels(), |channel, cell| {
        value(channel, cell) as f32
    })
    .unwrap()
}

pub fn channels_and_options_follow_the_formula(backend: &Backend) {
    for options in ["", "clip=soft,update=asymptotic"] {
        let rule = rule(&format!("{COLOR},{options}"));
        for (width, height) in [(64, 64), (70, 66), (40, 19)] {
            let field = soup(&rule, width, height);
            let mut lenia = start(&rule, &field, backend);
            let mut expected = field;
            for steps in [1, 2] {
                lenia.step(steps).unwrap();
                (0..steps).for_each(|_| expected = plain_step(&rule, &expected));
                assert_close(&lenia.read().unwrap(), &expected, format_args!("{options} {width}"));
            }
        }
    }
}

#[test]
fn the_cpu_equals_a_plain_sum_on_awkward_sizes() {
    for (text, width, height) in [
        ("s=0.05", 25, 25),
        ("R=7.5,b=1/2,1,gn=1,s=0.06,update=asymptotic", 37, 16),
        ("R=3,kn=3,s=0.1,clip=soft", 6, 53),
        ("R=4,s=0.05", 240, 80),
        ("R=4,s=0.05", 1100, 9),
    ] {
        let rule = rule(text);
        let field = soup(&rule, width, height);
        assert_close(&after(1, &rule, &field, &Backend::cpu()), &plain_step(&rule, &field), text);
    }
}

#[test]
fn skipping_empty_space_changes_nothing() {
    // The second makes empty space grow.
    for rule in ["R=4,s=0.05", "R=4,m=0.02,s=0.05", COLOR].map(rule) {
        for corner in [Point::new(30, 20), Point::new(-7, -9)] {
            let mut lenia = Lenia::new(rule.clone(), Size::new(100, 75), &Backend::cpu()).unwrap();
            for patch_corner in [corner, corner + Point::new(31, 0)] {
                lenia.write(&soup(&rule, 20, 18), patch_corner).unwrap();
                let expected = plain_step(&rule, &plain_step(&rule, &lenia.read().unwrap()));
                lenia.step(2).unwrap();
                assert_close(&lenia.read().unwrap(), &expected, format_args!("{rule} at {corner}"));
            }
        }
    }
}

#[test]
fn the_potential_and_the_growth_are_those_of_a_step() {
    let rule = rule("s=0.05");
    let even = Field::from_fn(Size::new(32, 30), |_| 0.15).unwrap();
    let constant = |value: f32| Field::from_fn(even.size(), |_| value).unwrap();
    assert_close(&even.potential(&rule).unwrap(), &constant(0.5), "potential");
    assert_close(&constant(0.2).growth(&rule).unwrap(), &constant((-0.5_f32).exp()), "growth");
    assert!(matches!(
        even.growth(&crate::rule(COLOR)),
        Err(Error::Channels { rule: 3, field: 1, .. })
    ));
}

#[test]
fn threads_do_not_change_the_result() {
    let field = soup(&rule(""), 420, 333);
    let [one, three] = [1, 3].map(|threads| {
        after(3, &rule(""), &field, &Backend::cpu_with_threads(NonZeroUsize::new(threads).unwrap()))
    });
    assert!(one.mass() > 100.0 && one == three);
}

#[test]
fn a_field_that_cannot_work_is_refused() {
    let error = |width, height| {
        Lenia::new(rule(""), Size::new(width, height), &Backend::cpu()).unwrap_err().to_string()
    };
    assert_eq!(error(100, 24), "the kernel is 25 cells wide and does not fit the 100x24 field");
    assert!(error(0, 0).contains("does not fit"));
    assert!(error(u32::MAX, u32::MAX).contains("too large"));
    assert!(error(8193, 8192).contains("too large"));
    let three = Lenia::new(rule(COLOR), Size::new(8192, 4096), &Backend::cpu());
    assert!(matches!(three, Err(Error::FieldTooLarge(_))));
}
