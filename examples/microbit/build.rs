//! Builds in the show that `LIFELET_SHOW` names, and fails the build if it does not fit.

use std::{env, error::Error, fs, path::Path};

use lifelet::show::Show;
use lifelet::show::devices::microbit::{DEFAULT_SHOW, Player, SIZE};
use lifelet_device::board::MICROBIT_SHOW_ADDRESS;

fn main() {
    println!("cargo::rustc-link-arg=--section-start=.show={MICROBIT_SHOW_ADDRESS:#x}");
    println!("cargo::rerun-if-env-changed=LIFELET_SHOW");
    if let Err(error) = copy_show() {
        println!("cargo::error=LIFELET_SHOW: {error}");
    }
}

fn copy_show() -> Result<(), Box<dyn Error>> {
    let path = env::var("LIFELET_SHOW").ok();
    path.iter().for_each(|path| println!("cargo::rerun-if-changed={path}"));
    let text = path.map_or(Ok(DEFAULT_SHOW.to_owned()), fs::read_to_string)?;
    Player::check(&Show::parse(&text)?, SIZE)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built-in.show"), text)?)
}
