//! The settings that put a proxy in Discord's place.

use example_bot_support::Address;

#[test]
fn an_address_is_given_to_each_client_in_its_own_form() {
    for (value, scheme, url, authority, is_plain) in [
        ("http://127.0.0.1:3000", "http", "http://127.0.0.1:3000", "127.0.0.1:3000", true),
        ("HTTPS://Proxy.test/", "http", "https://proxy.test", "proxy.test", false),
        ("http://api_proxy:443", "http", "http://api_proxy:443", "api_proxy:443", true),
        ("ws://[::1]:7878/", "ws", "ws://[::1]:7878", "[::1]:7878", true),
        ("wss://proxy.test", "ws", "wss://proxy.test", "proxy.test", false),
    ] {
        let address = Address::parse(value, scheme).unwrap();
        assert_eq!(address.url(), url);
        assert_eq!(address.authority(), authority);
        assert_eq!(address.is_plain(), is_plain);
    }
}

#[test]
fn a_bad_address_is_refused_with_its_cause_and_never_quoted() {
    for (value, cause) in [
        ("proxy.test:3000", "scheme"),
        ("ws://proxy.test", "scheme"),
        ("http://", "empty host"),
        ("http://proxy.test:99999", "invalid port"),
        ("http://me:secret@proxy.test", "password"),
        ("http://proxy.test/api/v10", "after the port"),
        ("http://proxy.test?v=10", "after the port"),
        ("http://{proxy.test}", "character"),
    ] {
        let problem = Address::parse(value, "http").unwrap_err();
        assert!(problem.contains(cause) && problem.contains("http://HOST:PORT"), "{problem}");
        assert!(!problem.contains("proxy.test") && !problem.contains("secret"), "{problem}");
    }
}
