-- What a deal draws for Melron, Moregano, the Lancelots and the Troublemaker. Null in other games.

ALTER TABLE games ADD COLUMN IF NOT EXISTS draws JSONB;

COMMENT ON COLUMN games.draws IS
    'False sights, the loyalty deck and the disguise. Until game over, no player may read it.';
