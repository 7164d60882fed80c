//! One step of Lenia at R 13 on 64×64 cells: a full field, and one Orbium.
#![no_std]
#![no_main]

use lifelet::lenia::Field;
use lifelet_mcu_probes::{entry, exit, probe};

#[path = "../../lenia_fields.rs"]
mod lenia_fields;

#[entry]
fn main() -> ! {
    lenia_fields::each(|name, field| probe(name, field, Field::step, lenia_fields::checksum));
    exit()
}
