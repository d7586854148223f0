use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use showrunner_testkit::discord::{Argument, Fault};

use super::{Bot, field};

const FORM: &str = "--b\r\nContent-Disposition: form-data; name=\"files[0]\"; filename=\"a.txt\"\r\n\r\n\
    one\r\ntwo\r\n--b\r\nContent-Disposition: form-data; name=\"payload_json\"\r\n\r\n\
    {\"content\":\"hi\"}\r\n--b--\r\n";

/// The whole reply, or nothing if the connection closed first.
fn exchange(bot: &Bot, line: &str, token: &str, content_type: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(bot.discord.address()).unwrap();
    let request = format!(
        "{line} HTTP/1.1\r\nConnection: close\r\nAuthorization: Bot {token}\r\n\
         Content-Type: {content_type}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(request.as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

fn post(bot: &Bot, token: &str) -> String {
    let line = format!("POST /api/v10{}", bot.messages());
    exchange(bot, &line, token, "multipart/form-data; boundary=b", FORM)
}

#[test]
fn a_file_goes_up_with_the_right_token_only() {
    let bot = Bot::new();
    assert!(post(&bot, "wrong").starts_with("HTTP/1.1 401"));
    assert!(post(&bot, bot.discord.token()).starts_with("HTTP/1.1 200"));
    let [message] = &bot.guild.general().messages()[..] else { panic!("not one message") };
    assert_eq!(message.text(), "hi");
    assert_eq!((&*message.files[0].name, &*message.files[0].bytes), ("a.txt", &b"one\r\ntwo"[..]));
}

#[test]
fn a_members_attachment_is_served() {
    let bot = Bot::new();
    let command =
        bot.guild.owner().command("import", [("file", Argument::file("a.json", "{1}"))]).unwrap();
    let data = &command.json()["data"];
    let url = field(&data["resolved"]["attachments"][field(&data["options"][0], "value")], "url");
    let path = url.strip_prefix(&bot.discord.url()).unwrap();
    assert!(
        exchange(&bot, &format!("GET {path}"), "none", "text/plain", "").ends_with("\r\n\r\n{1}")
    );
}

#[test]
fn faults_strike_the_requests_that_they_name() {
    let bot = Bot::new();
    let route = "POST /channels/*/messages";
    bot.discord.inject(Fault::refusal(403, 50013).on("GET /users/@me"));
    bot.discord.inject(Fault::rate_limit(Duration::from_millis(1500)).on(route));
    bot.discord.inject(Fault::server_error(502).on(route).times(2));
    bot.discord.inject(Fault::lost_reply().on(route).skip(1));
    let replies = [(); 6].map(|()| post(&bot, bot.discord.token()));

    assert!(replies[0].contains("\"retry_after\":1.5") && replies[0].contains("x-ratelimit-scope"));
    assert_eq!(replies[4], "");
    let statuses: Vec<_> = bot.discord.requests().iter().map(|request| request.status).collect();
    assert_eq!(statuses, [429, 502, 502, 200, 200, 200]);
    assert_eq!(bot.guild.general().messages().len(), 3);
    assert_eq!(bot.get("/users/@me"), Err(50013));
}

#[test]
fn a_form_cut_anywhere_is_refused() {
    let bot = Bot::new();
    for end in 0..FORM.len() - "\r\n".len() {
        let content = Some(("multipart/form-data; boundary=b", &FORM.as_bytes()[..end]));
        let reply = bot.discord.call("POST", &bot.messages(), Some(bot.discord.token()), content);
        assert_eq!(reply.unwrap().0, 400, "cut at {end}");
    }
}
