//! A castlist and a chart in words, as a picture and a screen reader get them.

use showrunner_castlist::{
    CastlistId, Phrase, Poster, Profile, Tribe, View, ViewOptions, is_right_to_left,
};

use crate::island::{Guild, HOST, at, guild, swap};

fn poster(view: &View<u32, char>) -> Poster<u32> {
    view.poster(|phrase| phrase.to_string())
}

/// 1 went out before the swap and 2 after it, to the jury. 3 is in exile.
fn played() -> Guild {
    let mut guild = guild(&[3, 3]);
    guild.eliminate([1]).unwrap();
    swap(&mut guild, 1, "CD");
    guild.eliminate([2]).unwrap();
    guild.set_juror(2, true).unwrap();
    guild.exile(3).unwrap();
    let profile =
        Profile::new().name("Di\nBell").pronouns("she/her").age(31).utc_offset_minutes(60);
    guild.set_profile(4, profile).unwrap();
    guild.set_tribe('C', Tribe::new().name("Cove").emoji("🐚").color(0x12_34_56)).unwrap();
    guild.set_tribe('D', Tribe::new().emoji("<:dune:1>").color(0)).unwrap();
    guild
}

#[test]
fn the_whole_cast_is_on_the_poster_once() {
    let (guild, options) = (played(), ViewOptions::new(at(0)));
    let plain = poster(&guild.view(&CastlistId::active(), &options).unwrap());
    let whole = poster(&guild.view(&CastlistId::active(), &options.everyone()).unwrap());
    assert_eq!((plain.entries().count(), whole.entries().count()), (5, 6));
    let looks: Vec<_> = whole.columns.iter().map(|it| (it.emoji.as_deref(), it.color)).collect();
    assert_eq!(looks[..2], [(Some("🐚"), 0x12_34_56), (None, 0xd5_5e_00)]);
    insta::assert_snapshot!(whole.to_string());
}

#[test]
fn nobody_is_out_earlier_in_a_season_with_no_such_player() {
    let view = guild(&[1, 1]).view(&CastlistId::active(), &ViewOptions::new(at(0)).everyone());
    assert_eq!(poster(&view.unwrap()).columns.len(), 2);
}

#[test]
fn the_jury_the_alumni_and_a_custom_list_make_posters_too() {
    let (mut guild, options) = (played(), ViewOptions::new(at(0)));
    let list = guild.create_castlist("Winners", HOST, at(0)).unwrap();
    guild.add_tribe(&list, 'W').unwrap();
    let views = [
        guild.view_jury(guild.season(), &options),
        guild.view_alumni(guild.season(), &options),
        guild.view(&list, &options).unwrap(),
    ];
    insta::assert_snapshot!(views.map(|view| poster(&view).to_string()).join("\n\n"));
}

#[test]
fn a_chart_is_worded_by_its_caller_and_has_a_text_form() {
    let guild = played();
    let shout = |phrase: Phrase<'_>| phrase.to_string().to_uppercase();
    let chart = guild.chart_in(guild.season().id(), shout).unwrap();
    assert!([">START<", ">SWAP<", ">EPISODE<"].iter().all(|it| chart.svg().contains(it)));
    insta::assert_snapshot!(chart.text());
}

#[test]
fn places_are_english_ordinals() {
    let said =
        [1, 2, 3, 4, 10, 11, 12, 13, 21, 22, 103, 111].map(|it| Phrase::Place(it).to_string());
    assert_eq!(said.join(" "), "1st 2nd 3rd 4th 10th 11th 12th 13th 21st 22nd 103rd 111th");
}

#[test]
fn hebrew_and_arabic_run_from_the_right() {
    assert_eq!(['ש', 'م', 'a', '若'].map(is_right_to_left), [true, true, false, false]);
}
