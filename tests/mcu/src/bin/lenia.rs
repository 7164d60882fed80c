//! One step of Lenia at R 13 on 64×64 cells: a full field, and one Orbium.
#![no_std]
#![no_main]

use core::hint::black_box;

use lifelet::lenia::{Field, LeniaRule};
use lifelet::prelude::*;
use lifelet_mcu_probes::{checksum, entry, exit, probe};

const SIDE: usize = 64;
const BYTES_A_CELL: usize = 4;

fn sum(field: &Field<'_>) -> u32 {
    checksum((0..SIDE).flat_map(|y| field.row(y)).copied().map(u32::from))
}

#[entry]
fn main() -> ! {
    let rule = LeniaRule::parse(black_box("lenia:R=13")).unwrap();
    let size = black_box(Size::new_equal(SIDE as u32));
    let mut memory = [0; SIDE * SIDE * BYTES_A_CELL / size_of::<u32>()];

    let mut field = Field::new(&mut memory, size, &rule).unwrap();
    for y in 0..SIDE {
        for (x, level) in field.row_mut(y).iter_mut().enumerate() {
            *level = 1 + ((x * x + 3 * y * x + y) % 76) as u8;
        }
    }
    probe("full", &mut field, Field::step, sum);

    let mut field = Field::new(&mut memory, size, &rule).unwrap();
    field.place(&rle!(include_str!("../../orbium.rle")), Point::new(22, 22));
    for _ in 0..100 {
        field.step();
    }
    probe("orbium", &mut field, Field::step, sum);
    exit()
}
