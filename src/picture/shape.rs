//! Outlines with their paint: the one form of drawing that both SVG and pixels are made from.

use tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::Rgb;

/// The side of a square in drawing units.
pub(super) const SIDE: f32 = 100.0;
pub(super) const MIDDLE: f32 = SIDE / 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub(super) color: Rgb,
    pub(super) width: f32,
}

/// An outline, filled and then stroked with round ends and corners.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    /// None when the outline is empty, which draws nothing.
    pub(super) path: Option<Path>,
    pub(super) fill: Option<Rgb>,
    pub(super) stroke: Option<Pen>,
    pub(super) opacity: f32,
}

impl Shape {
    /// Reads SVG's absolute `M L H V Q C Z`, and our own `O x y rx ry` for an ellipse.
    pub(super) fn new(outline: &str) -> Self {
        Self { path: parse(outline), fill: None, stroke: None, opacity: 1.0 }
    }

    pub(super) fn fill(self, color: Rgb) -> Self {
        Self { fill: Some(color), ..self }
    }

    pub(super) fn stroke(self, color: Rgb, width: f32) -> Self {
        Self { stroke: Some(Pen { color, width }), ..self }
    }

    pub(super) fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Moves the outline, and leaves the stroke as wide as it is.
    pub(super) fn transformed(self, transform: Transform) -> Self {
        Self { path: self.path.and_then(|path| path.transform(transform)), ..self }
    }

    /// Scales outline and stroke about the middle of the square.
    pub(super) fn scaled(self, scale: f32) -> Self {
        let shift = MIDDLE * (1.0 - scale);
        let stroke = self.stroke.map(|pen| Pen { width: pen.width * scale, ..pen });
        Self { stroke, ..self }.transformed(Transform::from_row(scale, 0.0, 0.0, scale, shift, shift))
    }

    /// Turns clockwise about the middle of the square.
    pub(super) fn turned(self, degrees: f32) -> Self {
        self.transformed(Transform::from_rotate_at(degrees, MIDDLE, MIDDLE))
    }

    /// The shape and its reflection, for things that come in a left and a right.
    pub(super) fn pair(self) -> [Self; 2] {
        [self.clone().transformed(Transform::from_row(-1.0, 0.0, 0.0, 1.0, SIDE, 0.0)), self]
    }
}

fn parse(outline: &str) -> Option<Path> {
    let is_command = |c: char| c.is_ascii_uppercase();
    let mut builder = PathBuilder::new();
    for (command, numbers) in outline.matches(is_command).zip(outline.split(is_command).skip(1)) {
        let numbers: Vec<f32> = numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>().ok()?;
        let last = builder.last_point().unwrap_or_default();
        match (command, numbers.as_slice()) {
            ("M", &[x, y]) => builder.move_to(x, y),
            ("L", &[x, y]) => builder.line_to(x, y),
            ("H", &[x]) => builder.line_to(x, last.y),
            ("V", &[y]) => builder.line_to(last.x, y),
            ("Q", &[x1, y1, x, y]) => builder.quad_to(x1, y1, x, y),
            ("C", &[x1, y1, x2, y2, x, y]) => builder.cubic_to(x1, y1, x2, y2, x, y),
            ("O", &[x, y, rx, ry]) => builder.push_oval(Rect::from_ltrb(x - rx, y - ry, x + rx, y + ry)?),
            ("Z", []) => builder.close(),
            _ => return None,
        }
    }
    builder.finish()
}
