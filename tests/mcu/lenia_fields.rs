//! The fields that a probe and the host both step, so that their levels can be compared.

use lifelet::lenia::{Field, LeniaRule};
use lifelet::prelude::*;

pub const SIDE: usize = 64;
const BYTES_A_CELL: usize = 4;

pub fn checksum(field: &Field<'_>) -> u32 {
    let levels = (0..SIDE).flat_map(|y| field.row(y));
    levels.fold(0, |sum, &level| sum.wrapping_mul(31).wrapping_add(level.into()))
}

/// Calls `visit` with a full field at R 13, and then with one Orbium under way.
pub fn each(mut visit: impl FnMut(&str, &mut Field<'_>)) {
    let rule = LeniaRule::parse(core::hint::black_box("lenia:R=13")).unwrap();
    let size = core::hint::black_box(Size::new_equal(SIDE as u32));
    let mut memory = [0; SIDE * SIDE * BYTES_A_CELL / size_of::<u32>()];

    let mut field = Field::new(&mut memory, size, &rule).unwrap();
    for y in 0..SIDE {
        for (x, level) in field.row_mut(y).iter_mut().enumerate() {
            *level = 1 + ((x * x + 3 * y * x + y) % 76) as u8;
        }
    }
    visit("full", &mut field);

    field.clear();
    field.place(&rle!(include_str!("../../engine/tests/orbium.rle")), Point::new(22, 22));
    for _ in 0..100 {
        field.step();
    }
    visit("orbium", &mut field);
}
