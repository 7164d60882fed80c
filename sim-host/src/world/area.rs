//! What embedded-graphics' rectangles lack.

use embedded_graphics::primitives::Rectangle;

/// The smallest rectangle round both. One with no area counts for nothing.
pub fn union(a: Rectangle, b: Rectangle) -> Rectangle {
    match (a.bottom_right(), b.bottom_right()) {
        (Some(a_end), Some(b_end)) => Rectangle::with_corners(
            a.top_left.component_min(b.top_left),
            a_end.component_max(b_end),
        ),
        (Some(_), None) => a,
        (None, _) => b,
    }
}
