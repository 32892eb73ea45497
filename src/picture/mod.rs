//! A board as a scene, and the scene as SVG, pixels and terminal graphics.

mod scene;
mod theme;

pub(crate) use scene::Scene;
pub(crate) use theme::{Rgb, Theme};
