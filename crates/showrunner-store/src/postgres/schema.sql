CREATE TABLE showrunner_format (format bigint PRIMARY KEY);
INSERT INTO showrunner_format VALUES (1);

-- The body is text because jsonb would not give it back byte for byte.
CREATE TABLE showrunner_records (
    guild   text COLLATE "C" NOT NULL,
    kind    text COLLATE "C" NOT NULL,
    id      text COLLATE "C" NOT NULL,
    version bigint NOT NULL,
    due     bigint,
    body    text NOT NULL,
    PRIMARY KEY (guild, kind, id)
);

CREATE INDEX showrunner_records_due ON showrunner_records (due) WHERE due IS NOT NULL;

-- A commit is one statement, so a process that freezes or loses its network holds no lock.
CREATE OR REPLACE FUNCTION showrunner_commit(
    guilds text[], kinds text[], ids text[], expected bigint[],
    versions bigint[], dues bigint[], bodies text[], adds_work boolean
) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    w record;
BEGIN
    FOR w IN SELECT * FROM unnest(guilds, kinds, ids, expected, versions, dues, bodies)
        AS writes (guild, kind, id, old_version, version, due, body)
    LOOP
        IF w.old_version IS NULL THEN
            INSERT INTO showrunner_records (guild, kind, id, version, due, body)
            VALUES (w.guild, w.kind, w.id, w.version, w.due, w.body) ON CONFLICT DO NOTHING;
        ELSIF w.version IS NULL THEN
            DELETE FROM showrunner_records
            WHERE guild = w.guild AND kind = w.kind AND id = w.id AND version = w.old_version;
        ELSE
            UPDATE showrunner_records SET version = w.version, due = w.due, body = w.body
            WHERE guild = w.guild AND kind = w.kind AND id = w.id AND version = w.old_version;
        END IF;
        IF NOT FOUND THEN
            RAISE no_data_found;
        END IF;
    END LOOP;
    IF adds_work THEN
        NOTIFY showrunner_work;
    END IF;
    RETURN true;
EXCEPTION WHEN no_data_found THEN
    -- Catching it undoes the earlier writes, and keeps conflicts out of the server's log.
    RETURN false;
END
$$;
