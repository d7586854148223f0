//! Makes casts, draws them, and decodes the result.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::time::UNIX_EPOCH;

use showrunner_castlist::{CastlistId, Castlists, Poster, Profile, Tribe, ViewOptions};
use showrunner_picture::{Avatar, Fonts, Picture};

pub(crate) const COLORS: [u32; 5] = [0xe6_7e22, 0x34_98db, 0x2e_cc71, 0x9b_59b6, 0xe7_4c3c];

pub(crate) fn cast(players: usize, tribes: usize) -> Castlists<usize, usize> {
    let mut guild = Castlists::new();
    for (tribe, color) in (0..tribes).zip(COLORS) {
        guild.set_tribe(tribe, Tribe::new().name(format!("Tribe {tribe}")).color(color)).unwrap();
        guild.add_tribe(&CastlistId::active(), tribe).unwrap();
    }
    for player in 0..players {
        guild.set_profile(player, Profile::new().name(format!("P{player}"))).unwrap();
        guild.place(player, player % tribes).unwrap();
    }
    guild
}

pub(crate) fn poster(guild: &Castlists<usize, usize>) -> Poster<usize> {
    let view = guild.view(&CastlistId::active(), &ViewOptions::new(UNIX_EPOCH).everyone());
    view.unwrap().poster(|phrase| phrase.to_string())
}

#[derive(PartialEq)]
pub(crate) struct Pixels {
    pub(crate) width: usize,
    rgb: Vec<u32>,
}

impl Pixels {
    pub(crate) fn of(picture: &Picture) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(&picture.png)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        assert_eq!((frame.width, frame.height), (picture.width, picture.height));
        let rgb = bytes.chunks(3).map(|it| u32::from_be_bytes([0, it[0], it[1], it[2]]));
        Self { width: frame.width as usize, rgb: rgb.collect() }
    }

    pub(crate) fn drawn(poster: &Poster<usize>, avatar: Option<Avatar>, fonts: &Fonts) -> Self {
        let avatars: BTreeMap<_, _> = avatar.map(|it| (0, it)).into_iter().collect();
        Self::of(&Picture::of_poster(poster, &avatars, fonts).unwrap())
    }

    /// Each pixel's distance from the left, and its colour, row by row.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, u32)> {
        self.rgb.iter().enumerate().map(|(at, rgb)| (at % self.width, *rgb))
    }

    pub(crate) fn count(&self, color: u32) -> usize {
        self.iter().filter(|(_, rgb)| *rgb == color).count()
    }

    pub(crate) fn leftmost(&self, color: u32) -> Option<usize> {
        self.iter().filter(|(_, rgb)| *rgb == color).map(|(x, _)| x).min()
    }
}
