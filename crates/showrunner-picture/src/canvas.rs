//! Pixels to draw on, and the PNG that they become.

use resvg::tiny_skia::{
    FillRule, FilterQuality, Paint, Path, PathBuilder, Pattern, Pixmap, Shader, SpreadMode,
    Transform,
};

use crate::color::Rgb;
use crate::text::Line;

/// How far along its tangent a cubic curve's handle goes to make a quarter of a circle.
const QUARTER_CIRCLE: f32 = 0.552_284_8;

#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub(crate) x: f32,
    pub(crate) y: f32,
    pub(crate) width: f32,
    pub(crate) height: f32,
}

/// It is opaque from the start.
pub(crate) struct Canvas(pub(crate) Pixmap);

impl Canvas {
    pub(crate) fn new(width: u32, height: u32, background: Rgb) -> Option<Self> {
        let mut pixmap = Pixmap::new(width, height)?;
        pixmap.fill(background.into());
        Some(Self(pixmap))
    }

    /// Fills `area`, with its top corners rounded by one radius and its bottom ones by the other.
    pub(crate) fn rounded(&mut self, area: Area, [top, bottom]: [f32; 2], color: Rgb) {
        let (left, right) = (area.x, area.x + area.width);
        let (above, below) = (area.y, area.y + area.height);
        let [near_top, near_bottom] = [top, bottom].map(|radius| radius * (1.0 - QUARTER_CIRCLE));
        let mut path = PathBuilder::new();
        path.move_to(left, above + top);
        path.cubic_to(left, above + near_top, left + near_top, above, left + top, above);
        path.line_to(right - top, above);
        path.cubic_to(right - near_top, above, right, above + near_top, right, above + top);
        path.line_to(right, below - bottom);
        path.cubic_to(
            right,
            below - near_bottom,
            right - near_bottom,
            below,
            right - bottom,
            below,
        );
        path.line_to(left + bottom, below);
        path.cubic_to(left + near_bottom, below, left, below - near_bottom, left, below - bottom);
        path.close();
        self.fill(path.finish(), Shader::SolidColor(color.into()));
    }

    pub(crate) fn disc(&mut self, x: f32, y: f32, radius: f32, color: Rgb) {
        self.fill(PathBuilder::from_circle(x, y, radius), Shader::SolidColor(color.into()));
    }

    /// Fills a disc with `image`, which is as wide as it is.
    pub(crate) fn round_image(&mut self, x: f32, y: f32, radius: f32, image: &Pixmap) {
        let corner = Transform::from_translate(x - radius, y - radius);
        let shader =
            Pattern::new(image.as_ref(), SpreadMode::Pad, FilterQuality::Nearest, 1.0, corner);
        self.fill(PathBuilder::from_circle(x, y, radius), shader);
    }

    pub(crate) fn write(&mut self, x: f32, baseline: f32, line: &Line) {
        line.draw(Transform::from_translate(x, baseline), &mut self.0);
    }

    fn fill(&mut self, path: Option<Path>, shader: Shader<'_>) {
        if let Some(path) = path {
            let paint = Paint { shader, ..Paint::default() };
            self.0.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    /// With the encoder's usual settings, and no alpha channel.
    pub(crate) fn png(self) -> Result<Vec<u8>, png::EncodingError> {
        let mut rgb = Vec::with_capacity(self.0.data().len() / 4 * 3);
        for pixel in self.0.data().as_chunks::<4>().0 {
            rgb.extend_from_slice(&pixel[..3]);
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.0.width(), self.0.height());
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()?;
        Ok(file)
    }
}
