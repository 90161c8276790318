"""The formats of the event's file."""

MIGRATIONS = [
    """
    CREATE TABLE records (
        n INTEGER PRIMARY KEY, kind TEXT NOT NULL, id TEXT NOT NULL, data TEXT NOT NULL,
        UNIQUE (kind, id)
    );
    CREATE TABLE log (
        n INTEGER PRIMARY KEY, at REAL NOT NULL, who TEXT NOT NULL, text TEXT NOT NULL
    );
    CREATE TABLE moments (
        n INTEGER PRIMARY KEY, match TEXT NOT NULL, seq INTEGER NOT NULL, data TEXT NOT NULL
    );
    CREATE INDEX moments_by_match ON moments (match);
    """,
    # Format 1 knew only who was off the list, which clearing the list also did. Such a player left
    # a tournament if it is the latest and the list was not cleared since, or if its matches say so.
    """
    CREATE TEMP VIEW seats AS
        SELECT json_extract(data, '$.tournament') AS tournament, seat.value AS player,
            json_extract(data, '$.round') AS round,
            json_extract(data, '$.outcome.how') = 'drop-out' AND seat.value NOT IN (
                SELECT value FROM json_each(data, '$.outcome.winners')
            ) AS forfeited
        FROM records, json_each(data, '$.players') AS seat WHERE kind = 'fixtures';
    UPDATE records AS t SET data = json_set(data, '$.dropped', json((
        SELECT json_group_array(entrant.value)
        FROM json_each(t.data, '$.entrants') AS entrant
        JOIN records AS p ON p.kind = 'players' AND p.id = CAST(entrant.value AS TEXT)
        WHERE NOT json_extract(p.data, '$.competing') AND (
            t.n = (SELECT max(n) FROM records WHERE kind = 'tournaments')
            AND 'Cleared the list of players.' IS NOT (
                SELECT text FROM log
                WHERE text = 'Cleared the list of players.' OR text GLOB 'Began *: * players.'
                ORDER BY n DESC
            )
            OR entrant.value IN (
                SELECT player FROM seats WHERE tournament = CAST(t.id AS INTEGER) AND forfeited
            )
            OR json_extract(t.data, '$.rounds') AND entrant.value NOT IN (
                SELECT player FROM seats WHERE tournament = CAST(t.id AS INTEGER) AND round = (
                    SELECT max(round) FROM seats WHERE tournament = CAST(t.id AS INTEGER)
                )
            )
        )
    ))) WHERE kind = 'tournaments';
    DROP VIEW seats;
    DELETE FROM records WHERE kind = 'checksum';
    """,
]
"""Each leads to the next format, the first from an empty file. A released one never changes."""
