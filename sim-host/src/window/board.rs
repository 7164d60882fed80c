//! The board's view, and the pointer on it.

use egui::{Color32, Event, PointerButton, Pos2, Rect, Sense, Stroke, StrokeKind, vec2};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::render::color::{FULL, mix};

use super::board_picture::BoardPicture;
use super::style::ACCENT;
use super::texture::color;
use super::tool::Hand;
use crate::studio::camera::Camera;
use crate::studio::{Command, Studio};
use crate::world::Shape;

/// A larger stamp shows only its outline until it is put down.
const MOST_GHOST_CELLS: usize = 20_000;
/// Scrolling this far is one notch of zoom.
const POINTS_A_NOTCH: f32 = 40.0;
/// Spreading two fingers by this factor is one notch of zoom.
const ZOOM_A_NOTCH: f32 = 1.2;

#[derive(Default)]
pub struct BoardView {
    /// A browser tells of a touch twice, and the second press would toggle the cell back.
    held: Option<PointerButton>,
    picture: BoardPicture,
    notches: f32,
    /// The cell that is pointed at.
    pub pointer: Option<Point>,
}

/// Between the window's points and the board's cells.
#[derive(Clone, Copy)]
struct Mapping {
    view: Rect,
    pixels_per_point: f32,
    camera: Camera,
}

impl Mapping {
    fn pixel(&self, position: Pos2) -> [f64; 2] {
        let offset = (position - self.view.min) * self.pixels_per_point;
        [offset.x.into(), offset.y.into()]
    }

    fn cell(&self, position: Pos2) -> Point {
        self.camera.cell_at(self.pixel(position))
    }

    fn corner(&self, cell: Point) -> Pos2 {
        let [x, y] = self.camera.pixel_of(cell);
        self.view.min + vec2(x as f32, y as f32) / self.pixels_per_point
    }

    fn cell_rect(&self, cell: Point) -> Rect {
        self.rect(Rectangle::new(cell, Size::new_equal(1)))
    }

    /// Returns where an area is. It covers at least a pixel, however far out the view is.
    fn rect(&self, area: Rectangle) -> Rect {
        let end = Point::new(
            area.top_left.x.saturating_add_unsigned(area.size.width),
            area.top_left.y.saturating_add_unsigned(area.size.height),
        );
        let start = self.corner(area.top_left);
        Rect::from_min_max(start, self.corner(end).max(start + vec2(1.0, 1.0)))
    }
}

impl BoardView {
    /// Shows the board. `display` is the part of it that a device will show, if it is a scene's.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        studio: &mut Studio,
        hand: &mut Hand,
        display: Option<Rectangle>,
    ) {
        let (view, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name("Cells");
        let pixels_per_point = ui.pixels_per_point();
        let pixels = view.size() * pixels_per_point;
        studio.apply(Command::Resize(Size::new(pixels.x as u32, pixels.y as u32)));
        let view = Rect::from_min_size(
            (view.min * pixels_per_point).round() / pixels_per_point,
            view.size(),
        );

        for event in ui.input(|input| input.events.clone()) {
            let mapping = Mapping { view, pixels_per_point, camera: studio.camera };
            let is_over = |position: Pos2| view.contains(position) && response.contains_pointer();
            match event {
                Event::PointerButton { button: PointerButton::Middle, .. } => {}
                Event::PointerButton { button, pressed: true, .. } if self.held == Some(button) => {
                }
                Event::PointerButton { pos, button, pressed: true, modifiers } if is_over(pos) => {
                    self.held = Some(button);
                    hand.press(studio, mapping.cell(pos), button, modifiers);
                }
                Event::PointerButton { pressed: false, .. } => {
                    self.held = None;
                    hand.release(studio);
                }
                Event::PointerMoved(pos) => hand.move_to(studio, mapping.cell(pos)),
                Event::MouseWheel { unit, delta, .. } => {
                    let Some(pointer) = response.hover_pos() else { continue };
                    let is_in_points = unit == egui::MouseWheelUnit::Point;
                    let notches = if is_in_points { delta.y / POINTS_A_NOTCH } else { delta.y };
                    self.zoom(studio, notches, mapping.pixel(pointer));
                }
                Event::Zoom(factor) => {
                    let Some(pointer) = response.hover_pos() else { continue };
                    self.zoom(studio, factor.log(ZOOM_A_NOTCH), mapping.pixel(pointer));
                }
                _ => {}
            }
        }
        self.held.take_if(|&mut button| !ui.input(|input| input.pointer.button_down(button)));
        if let Some(pinch) = ui.input(|input| input.multi_touch())
            && view.contains(pinch.start_pos)
        {
            // The first finger came down alone, and has started to draw.
            hand.drag = None;
            studio.take_back_gesture();
            let mapping = Mapping { view, pixels_per_point, camera: studio.camera };
            self.zoom(studio, pinch.zoom_delta.log(ZOOM_A_NOTCH), mapping.pixel(pinch.center_pos));
            let moved = -pinch.translation_delta * pixels_per_point;
            studio.apply(Command::Pan([moved.x.into(), moved.y.into()]));
        }
        if response.dragged_by(PointerButton::Middle) {
            let moved = -response.drag_delta() * pixels_per_point;
            studio.apply(Command::Pan([moved.x.into(), moved.y.into()]));
        }

        let mapping = Mapping { view, pixels_per_point, camera: studio.camera };
        let painter = ui.painter_at(view);
        self.paint_cells(&painter, studio, &mapping);
        display.inspect(|&area| paint_display(&painter, &mapping, area));
        paint_hand(&painter, studio, hand, &mapping, response.hover_pos());
        let pointer = response.hover_pos().map(|position| mapping.cell(position));
        if pointer.is_some_and(|cell| hand.selection_at(studio, cell).is_some()) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grab);
        }
        self.pointer = pointer;
    }

    /// Parts of a notch add up.
    fn zoom(&mut self, studio: &mut Studio, notches: f32, about: [f64; 2]) {
        if notches.is_finite() {
            self.notches += notches;
        }
        while self.notches.abs() >= 1.0 {
            studio.apply(Command::Zoom(studio.camera.next_zoom(self.notches > 0.0), Some(about)));
            self.notches -= self.notches.signum();
        }
    }

    fn paint_cells(&mut self, painter: &egui::Painter, studio: &Studio, mapping: &Mapping) {
        let world = studio.world();
        let area = match world.board().shape() {
            Shape::Growing => mapping.camera.visible(),
            Shape::Finite(..) => {
                mapping.camera.visible().intersection(&world.board().bounding_box())
            }
        };
        let theme = &studio.theme;
        let empty = theme.palette(&world.rule())[0];
        let beyond = if studio.fills_view() { empty } else { mix(empty, theme.cell, FULL / 14) };
        painter.rect_filled(mapping.view, 0.0, color(beyond));
        if area.is_zero_sized() {
            return;
        }
        let texture = self.picture.of(painter.ctx(), studio, area);
        let points = texture.size() / mapping.pixels_per_point;
        texture.paint(painter, Rect::from_min_size(mapping.corner(area.top_left), points));
    }
}

/// Outlines the cells that a display shows, and dims the rest.
fn paint_display(painter: &egui::Painter, mapping: &Mapping, area: Rectangle) {
    let place = mapping.rect(area);
    let veil = Stroke::new(mapping.view.size().max_elem(), Color32::from_black_alpha(110));
    painter.rect_stroke(place, 0.0, veil, StrokeKind::Outside);
    painter.rect_stroke(place, 0.0, Stroke::new(1.5, ACCENT), StrokeKind::Outside);
}

fn paint_hand(
    painter: &egui::Painter,
    studio: &Studio,
    hand: &Hand,
    mapping: &Mapping,
    pointer: Option<Pos2>,
) {
    let accent = color(studio.theme.ant);
    let outline = |area: Rectangle| {
        painter.rect(
            mapping.rect(area),
            0.0,
            accent.gamma_multiply(0.1),
            Stroke::new(1.0, accent),
            StrokeKind::Outside,
        )
    };
    hand.outline(studio).map(outline);
    if let Some((stamp, middle)) =
        hand.ghost(studio, pointer.map(|position| mapping.cell(position)))
    {
        outline(Rectangle::new(middle - stamp.size() / 2, stamp.size()));
        let cells = stamp.cells_at(middle);
        if cells.len() <= MOST_GHOST_CELLS {
            let is_soft = studio.world().rule().lenia().is_some();
            cells.for_each(|(cell, value)| {
                let accent = if is_soft { accent.gamma_multiply_u8(value.state()) } else { accent };
                _ = painter.rect_filled(mapping.cell_rect(cell), 0.0, accent);
            });
        }
    }
    if let (Some(brush), Some(pointer)) = (hand.brush_in_use(studio), pointer) {
        let cell = mapping.cell_rect(mapping.cell(pointer));
        painter.circle_stroke(cell.center(), brush.radius * cell.width(), Stroke::new(1.0, accent));
    }
}
