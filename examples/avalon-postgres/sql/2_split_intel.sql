-- Merlin's two groups. They stay null in earlier games, and in games under another mode.

ALTER TABLE games
    ADD COLUMN IF NOT EXISTS split_intel_certain_evil_ids UUID[],
    ADD COLUMN IF NOT EXISTS split_intel_mixed_evil_id    UUID REFERENCES players (id),
    ADD COLUMN IF NOT EXISTS split_intel_mixed_good_id    UUID REFERENCES players (id);

COMMENT ON COLUMN games.split_intel_certain_evil_ids IS
    'Shown to Merlin as evil for certain; empty with one visible evil player. Public at game over.';
COMMENT ON COLUMN games.split_intel_mixed_evil_id IS
    'The evil half of the pair shown to Merlin. Until game over, not even Merlin may read it.';
COMMENT ON COLUMN games.split_intel_mixed_good_id IS
    'The good half of that pair, never Merlin. Until game over, not even Merlin may read it.';

CREATE INDEX IF NOT EXISTS idx_games_split_intel_mixed_evil ON games (split_intel_mixed_evil_id)
    WHERE split_intel_mixed_evil_id IS NOT NULL;
CREATE INDEX IF NOT EXISTS idx_games_split_intel_mixed_good ON games (split_intel_mixed_good_id)
    WHERE split_intel_mixed_good_id IS NOT NULL;
