CREATE TABLE showrunner_format (format INTEGER NOT NULL) STRICT;
INSERT INTO showrunner_format VALUES (1);

CREATE TABLE showrunner_records (
    guild   TEXT    NOT NULL,
    kind    TEXT    NOT NULL,
    id      TEXT    NOT NULL,
    version INTEGER NOT NULL,
    due     INTEGER,
    body    TEXT    NOT NULL,
    PRIMARY KEY (guild, kind, id)
) STRICT;

CREATE INDEX showrunner_records_due ON showrunner_records (due) WHERE due IS NOT NULL;
