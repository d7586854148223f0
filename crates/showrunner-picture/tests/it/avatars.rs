use showrunner_picture::{Avatar, AvatarError, Fonts, MAX_AVATAR_BYTES, MAX_AVATAR_SIDE};

use crate::pixels::{Pixels, cast, poster};

const MAGENTA: [u8; 3] = [0xff, 0, 0xff];

fn png(width: u16, height: u16) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgb);
    let pixels = MAGENTA.repeat(usize::from(width) * usize::from(height));
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

fn gif(screen: u16, frame: u16) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), screen, 1, &MAGENTA).unwrap();
    let frame = gif::Frame::from_indexed_pixels(frame, 1, vec![0; frame.into()], None);
    encoder.write_frame(&frame).unwrap();
    encoder.into_inner().unwrap()
}

fn webp() -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = image_webp::WebPEncoder::new(&mut file);
    encoder.encode(&MAGENTA.repeat(64), 8, 8, image_webp::ColorType::Rgb8).unwrap();
    file
}

fn with(file: Option<Vec<u8>>) -> Pixels {
    Pixels::drawn(&poster(&cast(1, 1)), file.map(|it| Avatar::new(it).unwrap()), &Fonts::new())
}

#[test]
fn any_shape_and_format_fills_the_disc() {
    for file in [png(128, 128), png(200, 9), gif(4, 4), webp()] {
        // A disc 64 pixels across has 3,217, and its edge is blended.
        let shown = with(Some(file)).count(0xff_00ff);
        assert!((2900..3217).contains(&shown), "{shown}");
    }
}

#[test]
fn a_broken_one_leaves_the_initials() {
    let mut cut = png(128, 128);
    cut.truncate(60);
    assert!(with(Some(cut)) == with(None));
}

#[test]
fn one_that_is_too_large_is_refused_from_its_header() {
    let too_wide = u16::try_from(MAX_AVATAR_SIDE).unwrap() + 1;
    let header = png(too_wide, 1)[..33].to_vec();
    let refusal = |file| Avatar::new(file).unwrap_err();
    assert_eq!(refusal(header), AvatarError::TooManyPixels);
    assert_eq!(refusal(gif(1, too_wide)), AvatarError::TooManyPixels);
    assert_eq!(refusal(vec![0; MAX_AVATAR_BYTES + 1]), AvatarError::TooManyBytes);
    assert_eq!(
        refusal(b"<svg xmlns='http://www.w3.org/2000/svg'/>".into()),
        AvatarError::Unreadable
    );
    assert_eq!(refusal(Vec::new()), AvatarError::Unreadable);
}
