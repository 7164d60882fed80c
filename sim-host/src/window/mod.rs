//! What the windows show, drawn with egui. Whoever opens a window calls `show` for each frame.

mod action;
mod app;
mod bars;
mod board;
mod census;
mod colors;
mod controls;
mod device;
mod dialogs;
mod gallery;
mod notices;
mod panels;
mod plot;
mod show;
mod stream;
mod style;
mod texture;
mod tool;

pub use app::App;
pub use device::DeviceWindow;
