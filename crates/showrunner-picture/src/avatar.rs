//! A player's own picture: checked when it is given, and decoded when it is drawn.

use std::fmt;
use std::sync::Arc;

use imagesize::{ImageSize, ImageType};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::ImageKind;

use crate::color::brightness;
use crate::svg;

/// The largest file that an [`Avatar`] may be.
pub const MAX_AVATAR_BYTES: usize = 1 << 20;

/// The most pixels across an [`Avatar`], and down it.
pub const MAX_AVATAR_SIDE: usize = 1024;

/// A player's picture, as a PNG, JPEG, WebP or GIF file. Its middle is drawn 64 pixels across, and
/// of an animation only the first frame. One that turns out to be broken leaves initials.
#[derive(Clone)]
pub struct Avatar {
    image: ImageKind,
    width: u16,
    height: u16,
}

/// Why a file cannot be an [`Avatar`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AvatarError {
    /// It is past [`MAX_AVATAR_BYTES`].
    #[error("an avatar may have at most {MAX_AVATAR_BYTES} bytes; give a smaller file")]
    TooManyBytes,
    /// It is past [`MAX_AVATAR_SIDE`].
    #[error("an avatar may be at most {MAX_AVATAR_SIDE} pixels wide and high; scale it down")]
    TooManyPixels,
    /// It does not begin as an image of a known format does.
    #[error("an avatar must be a PNG, JPEG, WebP or GIF file")]
    Unreadable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Color,
    /// Grey and dim, for a player who is out.
    Faded,
}

impl Avatar {
    /// Checks the length of `file`, and the size that its header states. Nothing is decoded.
    ///
    /// # Errors
    /// If either is past its limit, or the file is in no format that can be drawn.
    pub fn new(file: impl Into<Vec<u8>>) -> Result<Self, AvatarError> {
        let file = file.into();
        if file.len() > MAX_AVATAR_BYTES {
            return Err(AvatarError::TooManyBytes);
        }
        let kind = match imagesize::image_type(&file) {
            Ok(ImageType::Png) => ImageKind::PNG,
            Ok(ImageType::Jpeg) => ImageKind::JPEG,
            Ok(ImageType::Webp) => ImageKind::WEBP,
            Ok(ImageType::Gif) => {
                check_first_frame(&file)?;
                ImageKind::GIF
            }
            _ => return Err(AvatarError::Unreadable),
        };
        let ImageSize { width, height } =
            imagesize::blob_size(&file).map_err(|_| AvatarError::Unreadable)?;
        Ok(Self { width: side(width)?, height: side(height)?, image: kind(Arc::new(file)) })
    }

    /// Its middle square at `across` pixels, or `None` if it is broken or shows nothing.
    ///
    /// resvg samples too few pixels to shrink an image well. So it draws this one at a whole
    /// multiple of the size, near its own, and each block of pixels is then averaged.
    pub(crate) fn thumbnail(&self, across: u16, tone: Tone) -> Option<Pixmap> {
        let Self { width, height, .. } = *self;
        let source = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"><image href="avatar" image-rendering="smooth"/></svg>"#
        );
        let tree = svg::parse(&source, None, Some(&self.image))?;
        let shorter = width.min(height);
        let block = shorter.div_ceil(across);
        let mut large = Pixmap::new((across * block).into(), (across * block).into())?;
        let scale = f32::from(across * block) / f32::from(shorter);
        let crop = |side: u16| -f32::from((side - shorter) / 2);
        let middle = Transform::from_scale(scale, scale).pre_translate(crop(width), crop(height));
        resvg::render(&tree, middle, &mut large.as_mut());

        let mut small = Pixmap::new(across.into(), across.into())?;
        let (area, across, block) =
            (u32::from(block * block), usize::from(across), usize::from(block));
        let mut sums = vec![[0_u32; 4]; across * across];
        for (y, row) in large.data().chunks_exact(4 * across * block).enumerate() {
            for (sum, run) in sums[y / block * across..].iter_mut().zip(row.chunks_exact(4 * block))
            {
                for pixel in run.chunks_exact(4) {
                    sum.iter_mut().zip(pixel).for_each(|(sum, &part)| *sum += u32::from(part));
                }
            }
        }
        for (pixel, sum) in small.data_mut().chunks_exact_mut(4).zip(sums) {
            let mut mean = sum.map(|sum| sum / area);
            if tone == Tone::Faded {
                let grey = brightness([mean[0], mean[1], mean[2]]) * 3 / 4;
                mean[..3].fill(grey);
            }
            pixel.copy_from_slice(&mean.map(|part| u8::try_from(part).unwrap_or(u8::MAX)));
        }
        small.pixels().iter().any(|pixel| pixel.alpha() > 0).then_some(small)
    }
}

fn side(pixels: usize) -> Result<u16, AvatarError> {
    match u16::try_from(pixels) {
        Ok(0) => Err(AvatarError::Unreadable),
        Ok(side) if pixels <= MAX_AVATAR_SIDE => Ok(side),
        _ => Err(AvatarError::TooManyPixels),
    }
}

/// A GIF's frame has a size of its own, which may be larger than the file's.
fn check_first_frame(file: &[u8]) -> Result<(), AvatarError> {
    let mut decoder = gif::Decoder::new(file).map_err(|_| AvatarError::Unreadable)?;
    let frame = decoder.next_frame_info().ok().flatten().ok_or(AvatarError::Unreadable)?;
    side(frame.width.max(frame.height).into()).map(drop)
}

impl fmt::Debug for Avatar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, .. } = self;
        f.debug_struct("Avatar")
            .field("width", width)
            .field("height", height)
            .finish_non_exhaustive()
    }
}
