//! A board as a scene, and the scene as SVG, pixels and terminal graphics.
//!
//! A [`Scene`] is laid out as tiles, a tile is a stack of sprites, and a sprite is a list of shapes.
//! Every output starts from those, and reuses whatever it has drawn before.

mod animals;
mod caption;
mod chessmen;
mod film;
mod kit;
mod layout;
mod lettering;
mod painter;
mod palette;
mod patch;
mod png;
mod raster;
mod scene;
mod shape;
mod sixel;
mod sprite;
mod svg;
mod theme;

pub(crate) use film::film;
pub(crate) use kit::{board_name, kit};
pub(crate) use painter::{Painter, Protocol};
pub(crate) use patch::Placed;
pub(crate) use png::png;
pub(crate) use raster::{Image, silhouette};
pub(crate) use scene::Scene;
pub(crate) use svg::svg;
pub(crate) use theme::Rgb;

pub(crate) use crate::store::Theme;
