//! What the benchmarks share. `docs/benchmarks.md` has the commands and the results.
