//! What the windows show, drawn with egui. Whoever opens a window calls `show` for each frame.

mod action;
mod app;
mod bars;
mod board;
mod device;
mod dialogs;
mod gallery;
mod panels;
mod plot;
mod style;
mod texture;
mod tool;

pub use app::App;
pub use device::DeviceWindow;
