//! How players leave a season: for the jury, for a replacement, or at its finale.

use std::collections::BTreeSet;

use crate::limits::check_count;
use crate::{CastlistError, Castlists, Event, MAX_PLAYERS, Season, Status};

impl<P: Clone + Ord, T: Clone + Ord> Season<P, T> {
    /// Its jurors, in id order.
    pub fn jury(&self) -> impl Iterator<Item = &P> {
        self.lineup().seats.iter().filter(|(_, seat)| seat.is_juror).map(|(player, _)| player)
    }

    /// Whoever has [placed](Self::placement) first, in id order. Nobody has until it is decided.
    pub fn winners(&self) -> Vec<&P> {
        let placements = self.placements().into_iter();
        placements.filter_map(|(player, place)| (place == 1).then_some(player)).collect()
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Puts an eliminated player on the jury, or takes them off it. So does a return to the game.
    ///
    /// # Errors
    /// If they are not in the season, or were not eliminated.
    pub fn set_juror(&mut self, player: P, is_juror: bool) -> Result<(), CastlistError<P, T>> {
        let seat = self.lineup().seats.get(&player);
        if seat.is_some_and(|it| it.status == Status::Eliminated && it.is_juror == is_juror) {
            return Ok(());
        }
        self.current.record(Event::Juror(player, is_juror))
    }

    /// Strikes `leaving` from the season, and puts `joining` on their tribe.
    ///
    /// # Errors
    /// If `leaving` is not in the game, or `joining` is in the season already.
    pub fn replace_player(&mut self, leaving: P, joining: P) -> Result<(), CastlistError<P, T>> {
        match (self.lineup().status(&leaving), self.lineup().status(&joining)) {
            (Some(Status::Eliminated), _) => return Err(CastlistError::Eliminated(leaving)),
            (_, Some(_)) => return Err(CastlistError::AlreadyInSeason(joining)),
            _ => {}
        }
        let tribe = self.lineup().tribe_of(&leaving).cloned();
        self.remove_player(leaving)?;
        match tribe {
            Some(tribe) => self.place(joining, tribe),
            None => self.add_player(joining),
        }
    }

    /// Records the finale. `ranks` has the winners first, and those in one rank tie. Whoever else
    /// is still in the game ties for the next place.
    ///
    /// The finalists stay in the game, and lose any placement that was set for them. A second
    /// finale replaces the first.
    ///
    /// ```
    /// # let mut guild = showrunner_castlist::Castlists::<u64, u64>::new();
    /// (1..=4).try_for_each(|player| guild.add_player(player))?;
    /// guild.eliminate([4])?;
    /// guild.crown(vec![vec![2]])?;
    /// assert_eq!([1, 2, 3, 4].map(|it| guild.season().placement(&it)), [2, 1, 2, 4].map(Some));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If nobody is named, or someone is named twice or is not in the game.
    pub fn crown(&mut self, mut ranks: Vec<Vec<P>>) -> Result<(), CastlistError<P, T>> {
        check_count("players", ranks.iter().map(Vec::len).sum(), MAX_PLAYERS)?;
        let named: BTreeSet<&P> = ranks.iter().flatten().collect();
        if named.is_empty() {
            let range = "1 or more";
            return Err(CastlistError::OutOfRange { what: "number of finalists", range });
        }
        let players = self.lineup().players().filter(|(_, status)| status.is_in_game());
        let finalists: Vec<P> = players.map(|(player, _)| player.clone()).collect();
        let rest = finalists.iter().filter(|player| !named.contains(player)).cloned().collect();
        ranks.push(rest);
        ranks.retain(|rank| !rank.is_empty());
        self.current.record(Event::Finale(ranks))?;
        for finalist in &finalists {
            self.current.placements.remove(finalist);
        }
        Ok(())
    }
}
