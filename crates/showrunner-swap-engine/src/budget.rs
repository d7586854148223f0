//! Limits on work and memory. They count steps and bytes, so that speed and load change nothing.

/// Why the engine has no allocation to give.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Impossible,
    OutOfWork,
}

/// At the default limit this allows 143 MB, which leaves room for a vector that doubles last.
const STEPS_PER_BYTE: u64 = 7;
const MIN_BYTES: usize = 1 << 20;

/// What is left of a work limit. A step is about two nanoseconds.
#[derive(Debug)]
pub struct Budget {
    steps: u64,
    bytes: usize,
}

impl Budget {
    pub fn new(steps: u64) -> Self {
        let bytes = usize::try_from(steps / STEPS_PER_BYTE).unwrap_or(usize::MAX);
        Self { steps, bytes: bytes.max(MIN_BYTES) }
    }

    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { bytes, ..self }
    }

    pub fn left(&self) -> u64 {
        self.steps
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.spend_each(1, steps)
    }

    /// For a product that may not fit a 32-bit `usize`.
    pub(crate) fn spend_each(&mut self, items: usize, steps: usize) -> Result<(), Stop> {
        let left = self.steps.checked_sub((items as u64).saturating_mul(steps as u64));
        self.steps = left.unwrap_or(0);
        left.map(drop).ok_or(Stop::OutOfWork)
    }

    /// Fails unless one task may hold this much memory.
    pub(crate) fn hold(&self, bytes: usize) -> Result<(), Stop> {
        if bytes <= self.bytes { Ok(()) } else { Err(Stop::OutOfWork) }
    }

    /// Runs `task` while this much of the memory is held by something else.
    pub(crate) fn beside<R>(&mut self, bytes: usize, task: impl FnOnce(&mut Self) -> R) -> R {
        let all = self.bytes;
        self.bytes = all.saturating_sub(bytes);
        let result = task(self);
        self.bytes = all;
        result
    }

    /// Runs `task` on at most `steps` of this budget.
    pub fn within<R>(&mut self, steps: u64, task: impl FnOnce(&mut Self) -> R) -> R {
        let lent = steps.min(self.steps);
        let mut part = Self { steps: lent, bytes: self.bytes };
        let result = task(&mut part);
        self.steps -= lent - part.steps;
        result
    }
}
