//! A finished picture, and the limits on its size.

use std::collections::BTreeMap;
use std::fmt;

use showrunner_castlist::{Chart, Poster};

use crate::avatar::Avatar;
use crate::canvas::Canvas;
use crate::color::Rgb;
use crate::fonts::Fonts;
use crate::poster::{BACKGROUND, Painter};
use crate::{chart, layout};

/// The most players on a poster that can be drawn.
pub const MAX_PICTURE_PLAYERS: usize = 500;

/// The most pixels in a picture. Drawing it takes about 7 bytes of memory for each.
pub const MAX_PICTURE_PIXELS: usize = 32_000_000;

/// A chart is drawn at twice its size, for sharp text, unless that has more pixels than this.
const MAX_DOUBLED_PIXELS: usize = 8_000_000;

/// A castlist or a chart, drawn. The same input and fonts give the same picture.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The PNG file.
    pub png: Vec<u8>,
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// What it shows, for a screen reader. No name is cut here. It holds users' text, unescaped.
    pub text: String,
}

/// Why there is no picture.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// It is past [`MAX_PICTURE_PLAYERS`] or [`MAX_PICTURE_PIXELS`].
    #[error(
        "a picture holds at most {MAX_PICTURE_PLAYERS} players and {MAX_PICTURE_PIXELS} pixels; \
         show the text form instead"
    )]
    TooLarge,
}

impl Picture {
    /// Draws a castlist: a column for each tribe in its colour, with those who are out in grey at
    /// its foot. A player with no avatar in `avatars`, or a broken one, gets their initials.
    /// The [crate's example](crate) shows it in use.
    ///
    /// # Errors
    /// If it is too large.
    pub fn of_poster<P: Ord>(
        poster: &Poster<P>,
        avatars: &BTreeMap<P, Avatar>,
        fonts: &Fonts,
    ) -> Result<Self, PictureError> {
        if poster.entries().nth(MAX_PICTURE_PLAYERS).is_some() {
            return Err(PictureError::TooLarge);
        }
        let layout = layout::lay_out(poster);
        let mut canvas = blank(layout.width, layout.height, BACKGROUND)?;
        Painter { canvas: &mut canvas, fonts, avatars }.poster(poster, &layout);
        Self::finish(canvas, poster.to_string())
    }

    /// Draws a season's chart.
    ///
    /// # Errors
    /// If it is too large.
    pub fn of_chart(chart: &Chart, fonts: &Fonts) -> Result<Self, PictureError> {
        // A chart's SVG is well formed, so only the parser's limits on size can fail it.
        let (width, height) = chart::size(chart.svg()).ok_or(PictureError::TooLarge)?;
        let scale: u8 = if width.saturating_mul(height) <= MAX_DOUBLED_PIXELS / 4 { 2 } else { 1 };
        let mut canvas =
            blank(width * usize::from(scale), height * usize::from(scale), Rgb::WHITE)?;
        chart::paint(&mut canvas, chart.svg(), scale.into(), fonts)
            .ok_or(PictureError::TooLarge)?;
        Self::finish(canvas, chart.text().to_owned())
    }

    fn finish(canvas: Canvas, text: String) -> Result<Self, PictureError> {
        let (width, height) = (canvas.0.width(), canvas.0.height());
        // It is written to memory, so its size is all that the encoder can refuse.
        Ok(Self { png: canvas.png().map_err(|_| PictureError::TooLarge)?, width, height, text })
    }
}

fn blank(width: usize, height: usize, background: Rgb) -> Result<Canvas, PictureError> {
    match (u16::try_from(width), u16::try_from(height)) {
        (Ok(across), Ok(down)) if width * height <= MAX_PICTURE_PIXELS => {
            Canvas::new(across.into(), down.into(), background).ok_or(PictureError::TooLarge)
        }
        _ => Err(PictureError::TooLarge),
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, .. } = self;
        f.debug_struct("Picture")
            .field("width", width)
            .field("height", height)
            .finish_non_exhaustive()
    }
}
