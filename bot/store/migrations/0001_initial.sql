-- Columns named data, snapshot, dice and sheets hold JSON. The other columns repeat what a
-- query or a constraint needs. Times are seconds since the Unix epoch.

-- AUTOINCREMENT: a deleted game's buttons must never reach a later game.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild BIGINT NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX games_by_guild ON games (guild);

CREATE TABLE channels (
    channel BIGINT PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
);
CREATE INDEX channels_by_game ON channels (game);

CREATE TABLE characters (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    living BOOLEAN NOT NULL,
    -- The one open fight that holds the character.
    fight INTEGER,
    data TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE UNIQUE INDEX living_names ON characters (game, name_key) WHERE living;

CREATE TABLE fights (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    guild BIGINT NOT NULL,
    -- NULL for an imported fight that has no channel yet.
    channel BIGINT,
    parent BIGINT NOT NULL,
    audience BIGINT NOT NULL,
    secluded BOOLEAN NOT NULL,
    open BOOLEAN NOT NULL,
    hidden BOOLEAN NOT NULL,
    version INTEGER NOT NULL,
    due_at BIGINT,
    -- What Discord has been shown, and why delivery has stopped if it has.
    shown_version INTEGER NOT NULL DEFAULT 0,
    shown_stage INTEGER NOT NULL DEFAULT 0,
    shown_reposts INTEGER NOT NULL DEFAULT 0,
    shown_calls INTEGER NOT NULL DEFAULT 0,
    card_channel BIGINT,
    card BIGINT,
    old_card_channel BIGINT,
    old_card BIGINT,
    parked TEXT,
    dice TEXT NOT NULL,
    snapshot TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE UNIQUE INDEX one_open_fight_per_channel ON fights (channel) WHERE open;
CREATE INDEX fights_by_channel ON fights (game, channel, number);
CREATE INDEX open_fights ON fights (guild, game) WHERE open;
CREATE INDEX hidden_fights ON fights (game) WHERE hidden;
CREATE INDEX deadlines ON fights (due_at) WHERE due_at IS NOT NULL AND parked IS NULL;
CREATE INDEX owed_cards ON fights (game, number)
    WHERE (version > shown_version OR old_card IS NOT NULL) AND parked IS NULL;

CREATE TABLE steps (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    -- 0 for a step between fights.
    fight INTEGER NOT NULL,
    version INTEGER NOT NULL,
    audience BIGINT NOT NULL,
    secluded BOOLEAN NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (game, seq)
);
CREATE INDEX steps_by_fight ON steps (game, fight, seq);

-- Apart from the steps, so that dropping these frees whole pages.
CREATE TABLE rewinds (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    fight INTEGER NOT NULL,
    channel BIGINT NOT NULL,
    sheets TEXT NOT NULL,
    -- The fight before the step. NULL between fights.
    snapshot TEXT,
    PRIMARY KEY (game, seq)
);

CREATE TABLE monsters (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    name_key TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (game, name_key)
);

CREATE TABLE faces (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    sides INTEGER NOT NULL,
    face INTEGER NOT NULL,
    times BIGINT NOT NULL,
    PRIMARY KEY (game, sides, face)
) WITHOUT ROWID;

-- Interactions whose effect must happen once: a blow's damage, a change of hit points.
CREATE TABLE spent (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    token BIGINT NOT NULL,
    PRIMARY KEY (game, token)
) WITHOUT ROWID;

-- An import that has been read and waits for its Import button.
CREATE TABLE drafts (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    token BIGINT NOT NULL,
    author BIGINT NOT NULL,
    at BIGINT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (game, token)
);

CREATE TABLE transfers (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    at BIGINT NOT NULL
);
CREATE INDEX transfers_by_game ON transfers (game);

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
