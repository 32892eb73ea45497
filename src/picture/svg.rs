//! A scene as SVG.

use std::fmt::Write;

use ratatui::layout::Offset;
use shakmaty::Color;
use tiny_skia::{PathSegment, Point};

use super::{
    Rgb, Scene, caption,
    layout::Tiling,
    raster::export_size,
    shape::{Pen, SIDE, Shape},
    sprite::{PixelSize, Sprite},
};
use crate::order::OrderBy;

/// With `to_move`, that side is named below the board.
pub(crate) fn svg(scene: &Scene, to_move: Option<Color>) -> String {
    let layout = Tiling::with_pockets(scene);
    let width = layout.columns as f32 * SIDE;
    let mut height = layout.rows() as f32 * SIDE;
    let mut title = format!("{} position", scene.variant.into_str());
    let mut sprites = Sprites::default();
    let mut body = sprites.place(&layout);
    if let Some(turn) = to_move {
        let drawn = caption::shapes(turn, width).into_iter().filter(|shape| shape.path.is_some());
        let paths: String = drawn.map(|shape| format!("<path {}/>", attributes(&shape))).collect();
        body += &format!("<g transform=\"translate(0 {height})\">{paths}</g>\n");
        title += &format!(", {}", caption::words(turn));
        height += caption::HEIGHT;
    }
    let pixels = |units: f32| (units * export_size(scene).width as f32 / SIDE).round();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
         <title>{title}</title>\n{}{body}</svg>\n",
        pixels(width),
        pixels(height),
        sprites.definitions(),
    )
}

/// The sprites that a document uses, each defined once.
#[derive(Default)]
pub(super) struct Sprites {
    /// A sprite's index is its id.
    used: Vec<Sprite>,
}

impl Sprites {
    /// An element that shows the sprite in this column and row.
    pub(super) fn show(&mut self, sprite: Sprite, (column, row): (u32, u32)) -> String {
        let id = self.used.iter().position(|&known| known == sprite).unwrap_or_else(|| {
            self.used.push(sprite);
            self.used.len() - 1
        });
        format!("<use xlink:href=\"#s{id}\" x=\"{}\" y=\"{}\"/>", column as f32 * SIDE, row as f32 * SIDE)
    }

    fn place(&mut self, layout: &Tiling) -> String {
        let mut placed = Vec::new();
        for (place, tile) in layout.places() {
            let starting_here = tile.layers.iter().filter(|layer| layer.offset == Offset::ZERO);
            placed.extend(starting_here.map(|layer| (layer.sprite, place)));
        }
        // Arrows leave their square, so they must come after the squares that they cross.
        placed.order_by_key(|(sprite, _)| matches!(sprite, Sprite::Arrow { .. }));
        placed.into_iter().map(|(sprite, place)| self.show(sprite, place) + "\n").collect()
    }

    pub(super) fn definitions(&self) -> String {
        let numbered = self.used.iter().enumerate();
        let groups = numbered.map(|(id, &sprite)| format!("<g id=\"s{id}\">{}</g>\n", paths(sprite)));
        format!("<defs>\n{}</defs>\n", groups.collect::<String>())
    }
}

/// The sprite as path elements, in the top left square.
fn paths(sprite: Sprite) -> String {
    // Smoothed edges would let the page show through between squares.
    let rendering =
        if matches!(sprite, Sprite::Wash { .. }) { " shape-rendering=\"crispEdges\"" } else { "" };
    let shapes = sprite.shapes(PixelSize::square(SIDE as u32));
    shapes.iter().map(|shape| format!("<path {}{rendering}/>", attributes(shape))).collect()
}

pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn rounded(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

/// The data of one path around every part of a sprite.
pub(super) fn outline(sprite: Sprite) -> String {
    sprite.shapes(PixelSize::square(SIDE as u32)).iter().map(path_data).collect()
}

fn path_data(shape: &Shape) -> String {
    let point = |point: Point| format!("{} {}", rounded(point.x), rounded(point.y));
    let segments = shape.path.iter().flat_map(|path| path.segments()).map(|segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", point(to)),
        PathSegment::LineTo(to) => format!("L{}", point(to)),
        PathSegment::QuadTo(pull, to) => format!("Q{} {}", point(pull), point(to)),
        PathSegment::CubicTo(first, second, to) => {
            format!("C{} {} {}", point(first), point(second), point(to))
        }
        PathSegment::Close => "Z".into(),
    });
    segments.collect()
}

fn attributes(shape: &Shape) -> String {
    let fill = shape.fill.map_or("none".into(), hex);
    let mut text = format!("d=\"{}\" fill=\"{fill}\"", path_data(shape));
    if let Some(Pen { color, width }) = shape.stroke {
        let _ = write!(text, " stroke=\"{}\" stroke-width=\"{}\"", hex(color), rounded(width));
        text += " stroke-linecap=\"round\" stroke-linejoin=\"round\"";
    }
    if shape.opacity < 1.0 {
        let _ = write!(text, " opacity=\"{}\"", shape.opacity);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::Mark, picture::Theme, rules::Position};

    #[test]
    fn an_arrow_is_drawn_once_and_last_and_no_font_is_needed() {
        let mut scene = Scene::of_position(&Position::default(), Color::Black, Theme::Wood);
        let plain = svg(&scene, None);
        scene.marks.extend(Mark::parse("Ge2e4"));
        let marked = svg(&scene, None);
        assert_eq!(marked.matches("<use").count(), plain.matches("<use").count() + 1);
        assert!(marked.ends_with("x=\"300\" y=\"100\"/>\n</svg>\n"));
        assert!(!marked.contains("<text"));
    }
}
