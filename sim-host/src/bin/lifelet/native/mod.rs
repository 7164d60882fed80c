//! The desktop's windows.

mod launch;
#[cfg(feature = "sdl")]
mod sdl_device;
#[cfg(test)]
mod tests;

use anyhow::Result;
use eframe::egui::ViewportBuilder;
use lifelet_sim::studio::Studio;
use lifelet_sim::window::App;

pub use launch::NoDisplay;
#[cfg(feature = "sdl")]
pub use sdl_device::show_device;

pub fn show(studio: Studio) -> Result<Result<(), NoDisplay>> {
    let viewport = ViewportBuilder::default()
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([720.0, 480.0]);
    let mut app = App::new(studio, std::env::current_dir().unwrap_or_default());
    launch::run(viewport, move |ui| app.show(ui))
}

#[cfg(not(feature = "sdl"))]
pub fn show_device(running: lifelet_sim::device::Running) -> Result<Result<(), NoDisplay>> {
    let title = format!("{} – lifelet", running.device.name);
    let mut window = lifelet_sim::window::DeviceWindow::new(running);
    let viewport = ViewportBuilder::default().with_title(title).with_inner_size(window.best_size());
    launch::run(viewport, move |ui| window.show(ui))
}
