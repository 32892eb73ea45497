//! A scene as SVG.

use std::fmt::Write;

use tiny_skia::{PathSegment, Point};

use super::{
    Rgb, Scene,
    layout::Layout,
    raster::export_size,
    shape::{SIDE, Shape},
    sprite::{Size, Sprite},
};

pub(crate) fn svg(scene: &Scene) -> String {
    let layout = Layout::with_pockets(scene);
    let (columns, rows, side) = (layout.columns, layout.rows(), export_size(scene).width);
    let mut sprites = Sprites::default();
    let body = sprites.place(&layout);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{}\" height=\"{}\" viewBox=\"0 0 {} {}\" role=\"img\">\n\
         <title>{} position</title>\n{}{body}</svg>\n",
        columns * side,
        rows * side,
        columns as f32 * SIDE,
        rows as f32 * SIDE,
        scene.variant.name(),
        sprites.definitions(),
    )
}

/// The sprites that a document uses, each defined once.
#[derive(Default)]
pub(super) struct Sprites(Vec<Sprite>);

impl Sprites {
    /// An element that shows the sprite in this column and row.
    pub(super) fn show(&mut self, sprite: Sprite, (column, row): (u32, u32)) -> String {
        let id = self.0.iter().position(|&known| known == sprite).unwrap_or_else(|| {
            self.0.push(sprite);
            self.0.len() - 1
        });
        format!("<use xlink:href=\"#s{id}\" x=\"{}\" y=\"{}\"/>", column as f32 * SIDE, row as f32 * SIDE)
    }

    fn place(&mut self, layout: &Layout) -> String {
        let own = layout.places().flat_map(|(place, tile)| {
            tile.0.iter().filter(|(_, offset)| *offset == (0, 0)).map(move |&(sprite, _)| (sprite, place))
        });
        let mut own: Vec<_> = own.collect();
        // Arrows leave their square, so they must come after the squares that they cross.
        own.sort_by_key(|(sprite, _)| matches!(sprite, Sprite::Arrow { .. }));
        own.into_iter().map(|(sprite, place)| self.show(sprite, place) + "\n").collect()
    }

    pub(super) fn definitions(&self) -> String {
        let groups =
            self.0.iter().enumerate().map(|(id, &sprite)| format!("<g id=\"s{id}\">{}</g>\n", paths(sprite)));
        format!("<defs>\n{}</defs>\n", groups.collect::<String>())
    }
}

/// The sprite as path elements, in the top left square.
fn paths(sprite: Sprite) -> String {
    // Smoothed edges would let the page show through between squares.
    let is_crisp = matches!(sprite, Sprite::Wash(..));
    sprite.shapes(Size::square(SIDE as u32)).iter().map(|shape| path(shape, is_crisp)).collect()
}

pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn rounded(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

fn path(shape: &Shape, is_crisp: bool) -> String {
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
    let fill = shape.fill.map_or("none".into(), hex);
    let mut text = format!("<path d=\"{}\" fill=\"{fill}\"", segments.collect::<String>());
    if let Some((color, width)) = shape.stroke {
        let _ = write!(text, " stroke=\"{}\" stroke-width=\"{}\"", hex(color), rounded(width));
        text += " stroke-linecap=\"round\" stroke-linejoin=\"round\"";
    }
    if shape.opacity < 1.0 {
        let _ = write!(text, " opacity=\"{}\"", shape.opacity);
    }
    text + if is_crisp { " shape-rendering=\"crispEdges\"/>" } else { "/>" }
}

#[cfg(test)]
mod tests {
    use shakmaty::Color;

    use super::*;
    use crate::{game::Mark, picture::Theme, rules::Position};

    #[test]
    fn an_arrow_is_drawn_once_and_last_and_no_font_is_needed() {
        let mut scene = Scene::of_position(&Position::default(), Color::Black, Theme::Wood);
        let plain = svg(&scene);
        scene.marks.extend(Mark::parse("Ge2e4"));
        let marked = svg(&scene);
        assert_eq!(marked.matches("<use").count(), plain.matches("<use").count() + 1);
        assert!(marked.ends_with("x=\"300\" y=\"100\"/>\n</svg>\n"));
        assert!(!marked.contains("<text"));
    }
}
