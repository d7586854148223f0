-- The site as it was before it offered Split Intel.

CREATE TABLE IF NOT EXISTS players (
    id       UUID PRIMARY KEY DEFAULT gen_random_uuid(),
    nickname TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS rooms (
    id          UUID PRIMARY KEY DEFAULT gen_random_uuid(),
    role_config JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE IF NOT EXISTS games (
    id                     UUID PRIMARY KEY DEFAULT gen_random_uuid(),
    room_id                UUID NOT NULL REFERENCES rooms (id),
    -- A copy taken at the deal: the room may change its options for its next game.
    role_config            JSONB NOT NULL,
    phase                  TEXT NOT NULL DEFAULT 'playing' CHECK (phase IN ('playing', 'game_over')),
    assassin_id            UUID REFERENCES players (id),
    evil_ring_ids          UUID[],
    merlin_decoy_player_id UUID REFERENCES players (id)
);

CREATE TABLE IF NOT EXISTS seats (
    game_id   UUID NOT NULL REFERENCES games (id),
    position  INTEGER NOT NULL,
    player_id UUID NOT NULL REFERENCES players (id),
    role      TEXT NOT NULL,
    PRIMARY KEY (game_id, position)
);
