-- A game as the site stored it before Split Intel. $1 is its five players.

WITH room AS (
    INSERT INTO rooms (role_config) VALUES ('{"percival": true}') RETURNING id, role_config
), game AS (
    INSERT INTO games (room_id, role_config) SELECT id, role_config FROM room RETURNING id
), seated AS (
    INSERT INTO seats (game_id, position, player_id, role)
    SELECT game.id, seat.number - 1, seat.player, seat.role
    FROM game,
         unnest($1::uuid[], ARRAY['merlin', 'percival', 'servant', 'assassin', 'minion'])
             WITH ORDINALITY AS seat (player, role, number)
)
SELECT id FROM game;
