### Errors of any game.

error-stale-backlog = That step is no longer held up; look at the backlog again.
error-port-conflict = Someone else changed this at the same time; try again.
error-port-member-left = The member has left the server.
error-bad-locale = That is not a language tag; give one such as en, es or pt-BR.
error-stale-edit = The season has changed since that was shown, so nothing was done; look at it again.
error-role-being-made = A role with that name may be on its way already; try again in a minute.
error-stale-season = That season has already ended; look at the castlists again.

## Stored records.

error-record-bad-id = An id may have at most { $limit } bytes and no NUL character; use a shorter one.
error-record-unreadable = The record { $key } cannot be read ({ $reason }); restore it from a backup.
error-record-newer-format = The record { $key } has format { $format }, which is newer than this; upgrade showrunner.
error-record-not-damaged = The record { $key } is not damaged, so it stays as it is.
error-record-unwritable = The record { $key } cannot be written as JSON ({ $reason }); check how its ids serialise.

## Backups.

error-backup-too-large = A backup may have at most { $limit } MB; check that this is the right file.
error-backup-malformed = This is not a whole Showrunner backup: it goes wrong at line { $line }, column { $column }.
error-backup-newer-format = The backup has format { $format }, which is newer than this; upgrade showrunner.
error-backup-repeated = The backup holds the record { $key } twice; make a new backup.
error-backup-io = The backup's file cannot be used: { $reason }.
error-backup-left-out = This guild was left out of the backup: { $reason }.
error-backup-guild-not-empty = This guild already has data; delete it first, then restore the backup.
