//! Opaque colours.

use resvg::tiny_skia::Color;

/// `0xRRGGBB`.
#[derive(Clone, Copy)]
pub(crate) struct Rgb(pub(crate) u32);

impl Rgb {
    pub(crate) const WHITE: Self = Self(0xff_ff_ff);

    fn parts(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// This colour with `percent` of `other` in it.
    pub(crate) fn mixed(self, other: Self, percent: u32) -> Self {
        let parts = self.parts().into_iter().zip(other.parts());
        let mix = |(ours, theirs)| u32::from(ours) * (100 - percent) + u32::from(theirs) * percent;
        Self(parts.fold(0, |rgb, pair| (rgb << 8) | (mix(pair) / 100)))
    }

    /// From 0 to 255.
    pub(crate) fn brightness(self) -> u32 {
        brightness(self.parts().map(u32::from))
    }

    /// White or black, whichever can be read on this colour.
    pub(crate) fn ink(self) -> Self {
        if self.brightness() < 150 { Self::WHITE } else { Self(0x14_15_19) }
    }
}

pub(crate) fn brightness([red, green, blue]: [u32; 3]) -> u32 {
    (3 * red + 6 * green + blue) / 10
}

impl From<Rgb> for Color {
    fn from(color: Rgb) -> Self {
        let [red, green, blue] = color.parts();
        Self::from_rgba8(red, green, blue, u8::MAX)
    }
}
