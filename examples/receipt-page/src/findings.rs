//! What a proved receipt says: the result, and everything that the host chose beforehand.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Serialize;
use showrunner_swap::{Format, Plan, Randomness, Receipt};

#[derive(Serialize)]
pub(crate) struct Section {
    heading: &'static str,
    note: String,
    lists: Vec<List>,
}

#[derive(Serialize)]
struct List {
    title: Option<String>,
    items: Vec<String>,
}

impl List {
    fn new(title: Option<String>, items: impl IntoIterator<Item = impl Display>) -> Self {
        Self { title, items: items.into_iter().map(|item| item.to_string()).collect() }
    }
}

pub(crate) fn of(receipt: &Receipt, plan: &Plan<String, String>) -> Vec<Section> {
    let mut sections = vec![tribes(receipt, plan), rules(receipt)];
    sections.extend(facts(receipt));
    sections.push(randomness(receipt));
    sections
}

pub(crate) fn capitalised(text: &impl Display) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

fn tribes(receipt: &Receipt, plan: &Plan<String, String>) -> Section {
    let mut members = BTreeMap::<&str, Vec<String>>::new();
    for (player, tribe) in plan.seats() {
        members.entry(tribe).or_default().push(player.clone());
    }
    for (player, tribe) in plan.stayers() {
        members.entry(tribe).or_default().push(format!("{player} (stays)"));
    }
    let tribe = |tribe: &String| {
        List::new(Some(tribe.clone()), members.remove(tribe.as_str()).unwrap_or_default())
    };
    let mut lists: Vec<List> = plan.tribes().iter().map(tribe).collect();
    if !plan.leftovers().is_empty() {
        let title = if plan.exiles_leftovers() { "In exile" } else { "Left over" };
        lists.push(List::new(Some(title.to_owned()), plan.leftovers()));
    }
    Section {
        heading: "Tribes", note: format!("The draw is called “{}”.", receipt.label()), lists
    }
}

fn rules(receipt: &Receipt) -> Section {
    let mut rules = match receipt.transfer() {
        Some(Format::DrawnTrade(each)) => vec![format!("Move {each} from each tribe to the next")],
        Some(_) => vec!["Move players only to the new tribes, until all are level".to_owned()],
        None => Vec::new(),
    };
    rules.extend(receipt.sizes().map(|(tribe, size)| format!("Give {tribe} a size of {size}")));
    rules.extend(receipt.rules().iter().map(capitalised));
    let (note, lists) = if rules.is_empty() {
        ("There were no rules. Every allocation had the same chance.", Vec::new())
    } else {
        let note = "Every allocation that obeys these had the same chance. Read them: enough rules \
                    can rig any draw.";
        (note, vec![List::new(None, rules)])
    };
    Section { heading: "Rules", note: note.to_owned(), lists }
}

fn facts(receipt: &Receipt) -> Option<Section> {
    let mut holders = BTreeMap::<String, Vec<String>>::new();
    let mut add = |title: String, item: String| holders.entry(title).or_default().push(item);
    for (category, player, value) in receipt.values() {
        add(format!("{category}: {value}"), player.to_owned());
    }
    for (player, tribe) in receipt.old_tribes() {
        add(format!("Before the draw: {tribe}"), player.to_owned());
    }
    for (player, strength) in receipt.strengths() {
        add("Strength".to_owned(), format!("{player}: {strength}"));
    }
    (!holders.is_empty()).then(|| Section {
        heading: "What the host gave the draw",
        note: "The rules go by these. A receipt cannot prove that they are true.".to_owned(),
        lists: holders.into_iter().map(|(title, items)| List::new(Some(title), items)).collect(),
    })
}

fn randomness(receipt: &Receipt) -> Section {
    let (note, lists) = if let Randomness::Drand(round) = receipt.randomness() {
        let note = format!(
            "It came from round {round} of drand, a public beacon, whose signature is genuine. \
             Check that the commitment was posted before that round."
        );
        (note, Vec::new())
    } else {
        let note = "It came from these texts. Check that they are the ones that were given, and \
                    that the commitment was posted before the first.";
        let texts = receipt.contributions().map(|(who, text)| List::new(Some(who.into()), [text]));
        (note.to_owned(), texts.collect())
    };
    Section { heading: "Randomness", note, lists }
}
