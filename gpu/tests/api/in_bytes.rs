//! The engine's Lenia, whose cells are bytes, against this crate's.

use embedded_graphics::prelude::*;
use lifelet::lenia;
use lifelet_gpu::{Backend, Creature, Field, LeniaRule};
use rayon::prelude::*;

use crate::{after, rule, soup, start};

fn with_bytes<R>(rule: &LeniaRule, cells: &Field, work: impl FnOnce(lenia::Field<'_>) -> R) -> R {
    let rule = rule.to_string().parse().unwrap();
    let mut memory = vec![u32::MAX; lenia::Field::words(cells.size(), &rule).unwrap()];
    let mut field = lenia::Field::new(&mut memory, cells.size(), &rule).unwrap();
    for cell in cells.bounding_box().points() {
        field.row_mut(cell.y as usize)[cell.x as usize] = cells.level(cell);
    }
    work(field)
}

fn on_board(creature: &Creature, side: u32) -> Field {
    Field::from_fn(Size::new_equal(side), |cell| creature.cells().get(cell)).unwrap()
}

/// The mean mass in bytes over steps 400 to 600, as a share of that in floating point.
fn mass_ratio(creature: &Creature) -> f64 {
    let cells = on_board(creature, 96);
    let mut exact = start(creature.rule(), &cells, &Backend::cpu());
    let mut masses = [0.0; 2];
    with_bytes(creature.rule(), &cells, |mut field| {
        for step in 0..600 {
            field.step();
            exact.step(1).unwrap();
            if step >= 400 {
                masses[0] += f64::from(field.mass()) / 255.0;
                masses[1] += exact.read().unwrap().mass();
            }
        }
    });
    masses[0] / masses[1]
}

#[test]
fn at_least_40_creatures_keep_their_mass() {
    let classic = Vec::from_iter(Creature::built_in().iter().filter(|it| it.rule().is_classic()));
    let ratios = classic.par_iter().map(|one| (one.name(), mass_ratio(one)));
    let lost: Vec<_> = ratios.filter(|(_, ratio)| !(0.95..=1.05).contains(ratio)).collect();
    println!("Not within 5%: {lost:.2?}");
    assert!(classic.len() - lost.len() >= 40);
}

#[test]
fn orbium_swims_for_100_000_steps() {
    let orbium = Creature::named("orbium").unwrap();
    with_bytes(orbium.rule(), &on_board(orbium, 64), |mut field| {
        let cells =
            |field: &lenia::Field<'_>| (0..64).flat_map(|y| field.row(y)).copied().collect();
        for _ in 0..100_000 / 50 {
            let before: Vec<u8> = cells(&field);
            (0..50).for_each(|_| field.step());
            let after: Vec<u8> = cells(&field);
            let overlap: u32 = before.iter().zip(after).map(|(&a, b)| u32::from(a.min(b))).sum();
            assert!((65..80).contains(&(field.mass() / 255)), "mass {}", field.mass() / 255);
            assert!(overlap < field.mass() / 10, "it has stopped");
        }
    });
}

#[test]
fn a_step_is_close_for_every_shape_and_size() {
    let rules =
        ["R=5,s=0.05", "R=7.5,kn=1,gn=1,s=0.05", "R=9,kn=3,b=1/2,1,s=0.06", "R=6,m=0,s=0.1"];
    for rule in rules.map(rule) {
        for (width, height) in [(17, 17), (18, 61), (33, 20), (130, 19), (95, 70)] {
            let soup = soup(&rule, width, height);
            // One patch, across both edges, so that rows and columns are skipped.
            let is_in_patch = |cell: Point| {
                (cell.x + 9) % (width as i32) < 22 && (cell.y + 5) % (height as i32) < 16
            };
            let cells =
                Field::from_fn(soup.size(), |cell| f32::from(is_in_patch(cell)) * soup.get(cell));
            let cells = cells.unwrap();
            let exact = after(1, &rule, &cells, &Backend::cpu());
            with_bytes(&rule, &cells, |mut field| {
                field.step();
                for cell in cells.bounding_box().points() {
                    let level = field.row(cell.y as usize)[cell.x as usize];
                    assert!(
                        level.abs_diff(exact.level(cell)) <= 6,
                        "{rule} {width} {cell} {level}"
                    );
                }
            });
        }
    }
}
