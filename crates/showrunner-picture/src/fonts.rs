//! The fonts at hand, and which of them draws a character.

use std::fmt;
use std::sync::Arc;

use resvg::usvg::{Font, FontData, FontKey, FontResolver};
use skrifa::charmap::MappingIndex;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

const SEMIBOLD: f32 = 600.0;

/// The fonts that a picture is drawn with: Noto Sans, and any that are added for what it lacks.
/// Clones share the fonts' bytes.
///
/// A letter that no font has is drawn as `�`, and an emoji or symbol is left out.
#[derive(Clone)]
pub struct Fonts {
    /// The built-in ones come first.
    faces: Vec<Face>,
}

/// Why a font was not added.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// The file is cut off, or is something else.
    #[error("this is not a whole font; give a .ttf, .otf or .ttc file")]
    Unreadable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// One font of a file.
#[derive(Clone)]
pub(crate) struct Face {
    data: FontData,
    mapping: MappingIndex,
    weight: Weight,
    is_built_in: bool,
    pub(crate) is_emoji: bool,
}

impl Fonts {
    /// Noto Sans alone, which covers Latin, Greek and Cyrillic.
    pub fn new() -> Self {
        let files = [notosans::REGULAR_TTF, notosans::BOLD_TTF];
        let faces = files.into_iter().filter_map(|file| Face::read(FontData::new(file, 0)));
        Self { faces: faces.map(|face| Face { is_built_in: true, ..face }).collect() }
    }

    /// Adds a TrueType or OpenType font, or each font of a collection. Where several have a
    /// character, one of the right weight draws it, and then the one that was added first.
    ///
    /// # Errors
    /// If `file` is no such font, or is cut off. The fonts are then as they were.
    pub fn add(&mut self, file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<(), FontError> {
        let data: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(file);
        let before = self.faces.len();
        let face = |index| Face::read(FontData { data: Arc::clone(&data), index });
        self.faces.extend((0..u32::MAX).map_while(face));
        if self.faces.len() == before { Err(FontError::Unreadable) } else { Ok(()) }
    }

    /// The best font that has all of `letter`, which is one character with its marks.
    pub(crate) fn face_for(&self, letter: &str, weight: Weight) -> Option<&Face> {
        let (as_text, as_emoji) = (letter.contains('\u{fe0e}'), letter.contains('\u{fe0f}'));
        // An emoji font has the digits too, and a symbol font has many emoji in black and white.
        let rank = |face: &Face| match (face.is_emoji, face.is_built_in) {
            (true, _) if as_emoji => 0,
            (_, true) => 1,
            (true, _) if !as_text => 2,
            _ => 3,
        };
        let mut best: Option<(_, &Face)> = None;
        for face in &self.faces {
            let key = (rank(face), face.weight != weight);
            if best.is_none_or(|(best, _)| key < best) && face.has(letter) {
                best = Some((key, face));
            }
        }
        best.map(|(_, face)| face)
    }
}

impl Face {
    fn read(data: FontData) -> Option<Self> {
        let font = FontRef::from_index(data.as_bytes(), data.index).ok()?;
        let mut tables = font.table_directory().table_records().iter();
        let is_whole = tables.all(|it| it.length() == 0 || font.table_data(it.tag()).is_some());
        if !is_whole || font.head().is_err() || !font.charmap().has_map() {
            return None;
        }
        let is_emoji =
            font.cbdt().is_ok() || font.colr().is_ok() || font.sbix().is_ok() || font.svg().is_ok();
        let is_bold = font.attributes().weight.value() >= SEMIBOLD;
        let weight = if is_bold { Weight::Bold } else { Weight::Regular };
        let mapping = MappingIndex::new(&font);
        Some(Self { data, mapping, weight, is_built_in: false, is_emoji })
    }

    pub(crate) fn has(&self, letter: &str) -> bool {
        FontRef::from_index(self.data.as_bytes(), self.data.index).is_ok_and(|font| {
            let characters = self.mapping.charmap(&font);
            letter.chars().all(|c| is_invisible(c) || characters.map(c).is_some())
        })
    }
}

/// Joiners, selectors and marks of direction, for which a font needs no glyph.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}'
    )
}

/// Whatever a text asks for, it gets this font and no other.
impl FontResolver for Face {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(self.data.clone())
    }
}

impl Default for Fonts {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fonts").field("faces", &self.faces.len()).finish()
    }
}
