//! A player leaves in mid-draft.

use super::terms::Terms;
use super::{Draft, WithdrawError};
use crate::Rule;

impl<P: Clone + Ord, T: Clone + Ord> Draft<P, T> {
    /// Takes a player out of the draft and out of its rules, and stops the clock.
    ///
    /// The tribes end with the sizes that they would have had without that player, as far as the
    /// picks allow, so a tribe that loses one is owed a pick at once. A captain's place goes to the
    /// first of their picks.
    ///
    /// Returns the rules that can no longer hold, which are given up so that the draft can go on.
    /// Those that name players are kept before those that do not.
    ///
    /// ```
    /// use showrunner_swap::DraftSetup;
    ///
    /// let mut draft = DraftSetup::new(1..=7, [(1, "Luzon"), (2, "Solana")]).check()?;
    /// draft.pick(1, &1, &7)?;
    /// draft.withdraw(&7)?;
    /// assert_eq!(draft.turn().map(|turn| (turn.position, *turn.captain)), Some((2, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the draft is complete, or the player is not in it or is a captain without a pick.
    pub fn withdraw(&mut self, player: &P) -> Result<Vec<Rule<P, T>>, WithdrawError<P>> {
        self.remove(player)?;
        if self.rules().is_empty() {
            return Ok(Vec::new());
        }
        let mut rules: Vec<_> =
            self.rules().iter().filter_map(|rule| self.without(rule, player)).collect();
        rules.sort_by_key(|rule| rule.players().is_empty());
        let (mut kept, mut given_up) = (Vec::new(), Vec::new());
        self.keep_what_can_hold(&rules, &mut kept, &mut given_up);

        let draw = self.endings(kept).check();
        self.setup.terms = draw.map(|draw| Terms::of(&draw)).unwrap_or_default();
        if self.rules().is_empty() {
            self.ending.clear();
        }
        Ok(given_up)
    }

    /// A withdrawal, but for what it does to the rules.
    pub(super) fn remove(&mut self, player: &P) -> Result<(), WithdrawError<P>> {
        if self.turn().is_none() {
            return Err(WithdrawError::Complete);
        }
        if let Some(tribe) = self.captains.iter().position(|captain| captain == player) {
            let heir = self.picks.iter().position(|pick| pick.1 == tribe);
            let heir = heir.ok_or_else(|| WithdrawError::LoneCaptain(player.clone()))?;
            self.captains[tribe] = self.picks.remove(heir).0;
        } else if let Some(pick) = self.picks.iter().position(|pick| pick.0 == *player) {
            self.picks.remove(pick);
        } else if !self.available.remove(player) {
            return Err(WithdrawError::UnknownPlayer(player.clone()));
        }
        self.withdrawn.push((self.made.len(), player.clone()));
        self.deadline_ms = None;
        self.plan_turns();
        Ok(())
    }

    /// What a rule still asks once `player` has gone, if anything.
    fn without(&self, rule: &Rule<P, T>, player: &P) -> Option<Rule<P, T>> {
        let mut rule = rule.clone();
        let asks_something = match &mut rule {
            Rule::Apart { players } | Rule::Together { players } => {
                players.retain(|other| other != player);
                players.len() > 1
            }
            Rule::Pin { player: pinned, .. } => pinned != player,
            // The check refuses a value that nobody has, and a ceiling on nobody is met.
            Rule::Bounds { min: 0, .. } => self.endings(vec![rule.clone()]).check().is_ok(),
            _ => true,
        };
        asks_something.then_some(rule)
    }

    /// Keeps each rule that can hold beside those kept before it, and leaves an ending for them.
    /// Usually all can, so it tries them together and halves the list only when that fails.
    fn keep_what_can_hold(
        &mut self,
        rules: &[Rule<P, T>],
        kept: &mut Vec<Rule<P, T>>,
        given_up: &mut Vec<Rule<P, T>>,
    ) {
        if let Some(ending) = self.find_ending([kept, rules].concat()) {
            self.ending = ending;
            kept.extend_from_slice(rules);
        } else if rules.len() <= 1 {
            given_up.extend_from_slice(rules);
        } else {
            let (first, second) = rules.split_at(rules.len() / 2);
            self.keep_what_can_hold(first, kept, given_up);
            self.keep_what_can_hold(second, kept, given_up);
        }
    }
}
