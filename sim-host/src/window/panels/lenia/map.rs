//! A map over m and s, of where a creature lives.

use egui::{Color32, Rect, Sense, Stroke, Ui, Vec2, vec2};
use embedded_graphics::prelude::Point;
use lifelet_gpu::search::{Fate, Map};

use crate::formats::Source;
use crate::studio::hunt::LiveMap;
use crate::studio::{Command, Studio};
use crate::window::controls::hint;

const SQUARE: f32 = 11.0;
const FATES: [(Fate, &str, Color32); 3] = [
    (Fate::Lives, "lives", Color32::from_rgb(127, 232, 200)),
    (Fate::Dies, "dies", Color32::from_rgb(24, 28, 38)),
    (Fate::Spreads, "spreads", Color32::from_rgb(122, 58, 96)),
];

pub(super) fn show(ui: &mut Ui, studio: &mut Studio, slot: &mut Option<LiveMap>, kernel: usize) {
    if ui.button("Map m and s").clicked()
        && let Some(creature) = studio.world().creature("creature")
    {
        let started = LiveMap::start(studio.platform, creature, kernel);
        studio.report(started.map(|map| *slot = Some(map)));
    }
    let Some(map) = slot else { return };
    studio.report(map.advance());
    if map.is_running() {
        ui.ctx().request_repaint_after_secs(0.1);
    }
    let (area, response) =
        ui.allocate_exact_size(Vec2::splat(SQUARE * Map::SIDE as f32), Sense::click());
    let response = response.accessible_name("Map of m and s");
    paint(ui, area, &map.fates);
    hint(
        ui,
        "It lives on green, dies on black and spreads on purple. m rises to the right, and s upwards. Click to go there.",
    );

    let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
    let place =
        ((pointer - area.min) / SQUARE).clamp(Vec2::ZERO, Vec2::splat(Map::SIDE as f32 - 1.0));
    let place = Point::new(place.x as i32, place.y as i32);
    let Ok(creature) = map.creature_at(place) else { return };
    if response.clicked() {
        studio.apply(Command::Open(Source::creature(&creature)));
    }
    let growth = creature.rule().kernels()[map.kernel].growth();
    let fate = map.fates.get((place.y * Map::SIDE as i32 + place.x) as usize);
    let verb = FATES.iter().find(|(it, ..)| Some(it) == fate).map_or("not yet tried", |it| it.1);
    response.on_hover_text_at_pointer(format!(
        "m {}, s {}: {verb}",
        growth.center(),
        growth.width()
    ));
}

/// Paints the fates, with a ring on the creature's own rule.
fn paint(ui: &Ui, area: Rect, fates: &[Fate]) {
    let painter = ui.painter();
    painter.rect_filled(area, 0.0, Color32::from_gray(60));
    for (index, fate) in (0..).zip(fates) {
        let corner =
            area.min + vec2((index % Map::SIDE) as f32, (index / Map::SIDE) as f32) * SQUARE;
        let color = FATES.iter().find(|(it, ..)| it == fate).map_or(Color32::BLACK, |it| it.2);
        painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(SQUARE)), 0.0, color);
    }
    painter.circle_stroke(area.center(), SQUARE / 2.0, Stroke::new(2.0, Color32::WHITE));
}
