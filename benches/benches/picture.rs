//! What a castlist's picture costs, beside the PNG encoding of its own pixels.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::io::Cursor;
use std::time::{Duration, Instant, UNIX_EPOCH};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use showrunner_castlist::{CastlistId, Castlists, Profile, Tribe, ViewOptions};
use showrunner_picture::{Avatar, Fonts, Picture};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const NAMES: [&str; 10] =
    ["Amara", "Björn", "Chen Wei", "Dalia", "Emeka", "Farah", "Goran", "Hana", "Inês", "Jamal"];
/// What the reference bots ask Discord for.
const AVATAR_SIDE: u8 = 128;
const ROUNDS: usize = 25;

/// The encoder and the settings that a picture has.
fn encode(rgb: &[u8], width: u32, height: u32) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(rgb)?;
    Ok(file)
}

/// A gradient with grain, which packs about as badly as a photograph.
fn avatar(rng: &mut StdRng) -> Result<Vec<u8>> {
    let tint: [u8; 3] = [(); 3].map(|()| rng.random_range(0..112));
    let mut rgb = Vec::new();
    for (y, x) in (0..AVATAR_SIDE).flat_map(|y| (0..AVATAR_SIDE).map(move |x| (y, x))) {
        let slopes = [x, y, x.midpoint(y)];
        rgb.extend(tint.iter().zip(slopes).map(|(it, slope)| it + slope + rng.random_range(0..16)));
    }
    encode(&rgb, AVATAR_SIDE.into(), AVATAR_SIDE.into())
}

/// Every player has a whole profile, and a fifth of them are out.
fn cast(players: u16, tribes: u16) -> Result<Castlists<u16, u16>> {
    let mut guild = Castlists::new();
    for tribe in 0..tribes {
        guild.set_tribe(tribe, Tribe::new().name(format!("Tribe {tribe}")))?;
        guild.add_tribe(&CastlistId::active(), tribe)?;
    }
    for (player, name) in (0..players).zip(NAMES.iter().cycle()) {
        let profile = Profile::new().name(format!("{name} {player}")).pronouns("they/them");
        guild.set_profile(player, profile.age(18 + player % 40).utc_offset_minutes(-300))?;
        guild.place(player, player % tribes)?;
    }
    (0..players / 5).try_for_each(|player| guild.eliminate([player]))?;
    Ok(guild)
}

/// From the castlists and the avatars' files to the PNG.
fn draw(guild: &Castlists<u16, u16>, files: &[Vec<u8>], fonts: &Fonts) -> Result<Picture> {
    let view = guild.view(&CastlistId::active(), &ViewOptions::new(UNIX_EPOCH).everyone())?;
    let mut avatars = BTreeMap::new();
    for (player, file) in (0..).zip(files) {
        avatars.insert(player, Avatar::new(file.as_slice())?);
    }
    Ok(Picture::of_poster(&view.poster(|phrase| phrase.to_string()), &avatars, fonts)?)
}

fn time<R>(best: &mut Duration, work: impl FnOnce() -> Result<R>) -> Result<()> {
    let start = Instant::now();
    black_box(work()?);
    *best = start.elapsed().min(*best);
    Ok(())
}

/// Prints a row, and gives the picture's time. Each is the fastest of its rounds, since other load
/// can only add time.
fn measure(players: u16, tribes: u16, avatars: u16) -> Result<Duration> {
    let (guild, fonts, mut rng) = (cast(players, tribes)?, Fonts::new(), StdRng::seed_from_u64(1));
    let files = (0..avatars).map(|_| avatar(&mut rng)).collect::<Result<Vec<_>>>()?;
    let Picture { png, width, height, .. } = draw(&guild, &files, &fonts)?;
    let mut reader = png::Decoder::new(Cursor::new(&png)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    reader.next_frame(&mut pixels)?;
    assert!(encode(&pixels, width, height)? == png, "the baseline has other settings");

    let [mut whole, mut encoding] = [Duration::MAX; 2];
    for _ in 0..if players > 50 { ROUNDS / 5 } else { ROUNDS } {
        time(&mut whole, || draw(&guild, &files, &fonts))?;
        time(&mut encoding, || encode(&pixels, width, height))?;
    }
    println!(
        "{players:7}{avatars:9}{:>13}{:7}{:12.1}{:13.1}{:7.2}",
        format!("{width}×{height}"),
        png.len() / 1000,
        whole.as_secs_f64() * 1e3,
        encoding.as_secs_f64() * 1e3,
        whole.div_duration_f64(encoding),
    );
    Ok(whole)
}

fn main() -> Result<()> {
    println!("players  avatars       pixels     kB  picture ms  encoding ms  ratio (at most 5)");
    for (few, many) in [(20, 200), (0, 0)] {
        let (small, large) = (measure(20, 2, few)?, measure(200, 4, many)?);
        println!("200 players cost {:.1} times 20 (at most 12)", large.div_duration_f64(small));
    }
    Ok(())
}
