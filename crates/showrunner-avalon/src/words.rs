//! A role in plain English, for a bot that has no wording of its own.

use crate::{RoleView, Sight, Target};

impl<P> RoleView<P> {
    /// The role and whom it sees, as a few lines of plain text. `name` says what to call a player.
    ///
    /// ```
    /// use rand::{SeedableRng, rngs::StdRng};
    /// use showrunner_avalon::{Deal, RoleConfig};
    ///
    /// let deal = Deal::new(["Ana", "Bo", "Cy", "Dee", "Eli"], RoleConfig::new(), &mut StdRng::seed_from_u64(1))?;
    /// let text = deal.role_view(&"Ana").unwrap().describe(|player| player.to_string());
    /// assert!(text.starts_with("Your role: "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn describe(&self, mut name: impl FnMut(&P) -> String) -> String {
        let mut lines = vec![format!("Your role: {} ({})", self.role, self.role.side())];
        let mut list = |heading: &str, players: &[P]| {
            let names: Vec<String> = players.iter().map(&mut name).collect();
            let names = if names.is_empty() { "nobody".to_owned() } else { names.join(", ") };
            lines.push(format!("{heading}: {names}"));
        };
        let mut unseen = 0;
        match &self.sight {
            Sight::Nobody => list("You see", &[]),
            Sight::Evil { players, has_decoy, hidden_count } => {
                list(if *has_decoy { "Evil, except for one" } else { "Evil" }, players);
                unseen = *hidden_count;
            }
            Sight::SplitIntel(intel) => {
                list("Evil for certain", &intel.certain_evil);
                list("One evil and one good", &intel.mixed);
                unseen = intel.evil_not_shown;
            }
            Sight::MerlinCandidates(players) => list("Merlin or Morgana", players),
            Sight::Teammates(players) => list("Evil with you", players),
            Sight::NextInRing(next) => list("Next in the evil ring", std::slice::from_ref(next)),
            Sight::Lover(lover) => list("Your beloved", std::slice::from_ref(lover)),
            Sight::Lancelots(players) => list("The two Lancelots", players),
        }
        for known in &self.known {
            list(&known.role.to_string(), std::slice::from_ref(&known.player));
        }
        if unseen > 0 {
            lines.push(format!("Evil players not shown to you: {unseen}"));
        }
        if self.is_assassin {
            let targets =
                if self.targets.is_empty() { &[Target::Merlin] } else { &self.targets[..] };
            let targets = targets.iter().map(Target::to_string).collect::<Vec<_>>().join(", or ");
            lines.push(format!("If three quests succeed, you get one try at naming {targets}"));
        }
        lines.join("\n")
    }
}
