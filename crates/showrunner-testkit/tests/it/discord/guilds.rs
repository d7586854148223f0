use serde_json::Value;
use showrunner_testkit::discord::{Member, Permissions, Role};

use super::{Bot, field, say};

fn grant(bot: &Bot, member: &Member, role: &Role) -> Result<Value, u64> {
    let target = format!("/guilds/{}/members/{}/roles/{}", bot.guild.id(), member.id(), role.id());
    bot.send("PUT", &target, &Value::Null)
}

#[test]
fn members_come_in_pages_and_need_the_intent() {
    let bot = Bot::new();
    let added: Vec<_> = (0..1200).map(|n| bot.guild.add_member(&format!("m{n}"))).collect();
    let members = format!("/guilds/{}/members", bot.guild.id());
    let page =
        |query: &str| bot.get(&format!("{members}?{query}")).map(|p| p.as_array().unwrap().clone());

    assert_eq!(page("").unwrap().len(), 1);
    assert_eq!(page("limit=1001"), Err(50035));
    let first = page("limit=1000").unwrap();
    let rest = page(&format!("limit=1000&after={}", field(&first[999]["user"], "id"))).unwrap();
    assert_eq!(rest.len(), 202);

    bot.discord.set_members_intent(false);
    assert_eq!(page(""), Err(50001));
    assert_eq!(
        bot.get(&format!("{members}/{}", added[1199].id())).unwrap()["user"]["username"],
        "m1199"
    );
}

#[test]
fn only_a_plain_role_below_the_bots_can_be_granted() {
    let bot = Bot::new();
    let (ann, red) = (bot.guild.add_member("ann"), bot.guild.add_role("Red"));
    bot.guild.bot_role().set_permissions(Permissions::ADMINISTRATOR);
    red.set_position(101);
    assert_eq!(grant(&bot, &ann, &red), Err(50013));
    red.set_position(100);
    red.set_managed(true);
    assert_eq!(grant(&bot, &ann, &red), Err(50013));
    red.set_managed(false);
    assert!(!ann.has(&red));
    assert!(grant(&bot, &ann, &red).is_ok(), "the older role wins a tie");
    assert_eq!(red.holders(), [ann.id()]);

    bot.guild.bot_role().set_permissions(Permissions::NONE);
    assert_eq!(grant(&bot, &ann, &red), Err(50013));
    red.delete();
    assert_eq!(grant(&bot, &ann, &red), Err(10011));
    ann.leave();
    assert_eq!(grant(&bot, &ann, &bot.guild.add_role("Blue")), Err(10007));
}

#[test]
fn overwrites_apply_from_everyone_to_role_to_member() {
    let bot = Bot::new();
    let (channel, none) = (bot.guild.general(), Permissions::NONE);
    channel.overwrite(bot.guild.id(), none, Permissions::VIEW_CHANNEL);
    assert_eq!(bot.post(&say("hi")), Err(50001));
    channel.overwrite(bot.guild.bot_role().id(), Permissions::VIEW_CHANNEL, none);
    assert!(bot.post(&say("hi")).is_ok());
    channel.overwrite(bot.guild.bot().id(), none, Permissions::SEND_MESSAGES);
    assert_eq!(bot.post(&say("hi")), Err(50013));

    let thread = channel.add_thread("votes");
    assert!(bot.send("POST", &format!("/channels/{}/messages", thread.id()), &say("hi")).is_ok());
    assert!(bot.guild.add_member("ann").sees().is_empty());
    assert_eq!(bot.guild.owner().sees().len(), 2);
}
