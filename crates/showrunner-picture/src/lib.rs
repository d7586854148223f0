//! Draws a castlist, or a season's chart, as a PNG.
