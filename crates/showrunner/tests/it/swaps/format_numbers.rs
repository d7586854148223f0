//! A record rises to a later format only while it holds something that needs one.

use showrunner::swap::{Format, Rule, Template, TemplateSetup};
use showrunner::{GuildId, Store};

use crate::camp::Camp;

const FIRST_RELEASE: &str = include_str!("../../fixtures/draft-backup-1.json");
const PLAIN: &str =
    r#"[{"format":1,"name":"Ours","swap":"exile","odd_players":"drawn_in","rules":[]}]"#;

fn ours(rules: Vec<Rule<u64, u64>>) -> Template<u64, u64> {
    TemplateSetup::new("Ours").format(Format::Exile).rules(rules).check().unwrap()
}

async fn stored(camp: &Camp, guild: &GuildId, template: &Template<u64, u64>) -> String {
    camp.show.save_template(guild, template).await.unwrap();
    assert_eq!(camp.show.template(guild, "Ours").await.unwrap(), *template);
    camp.store.list(guild, Some("template")).await.unwrap()[0].body().to_owned()
}

#[tokio::test]
async fn a_value_with_nothing_new_keeps_its_bytes_beside_one_that_rose() {
    let camp = Camp::new(&[2]).await;
    let (plain, balanced) = (GuildId::new("plain"), GuildId::new("balanced"));
    assert!(FIRST_RELEASE.contains(PLAIN));
    let old_bytes = format!(r#"{{"format":1,"schedule":"idle","state":{PLAIN}}}"#);

    let new_bytes = stored(&camp, &balanced, &ours(vec![Rule::spread_extremes(2)])).await;
    let both_rose = r#"{"format":2,"schedule":"idle","state":[{"format":2,"name":"Ours","#;
    assert!(new_bytes.starts_with(both_rose), "{new_bytes}");
    assert_eq!(stored(&camp, &plain, &ours(vec![])).await, old_bytes);

    // Taking the new rule out again is all that going back a release needs.
    assert_eq!(stored(&camp, &balanced, &ours(vec![])).await, old_bytes);
}
