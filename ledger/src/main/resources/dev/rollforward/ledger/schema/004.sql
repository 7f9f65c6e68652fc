-- How many records ingest has stored in each log partition. After a loss, "owed" counts down as records
-- are ingested again, and "accepted" says whether a backfill has accepted the shorter log.
create table log_receipts (
  table_name varchar not null,
  ds varchar not null,
  records bigint not null,
  owed bigint,
  accepted boolean not null,
  primary key (table_name, ds)
);

-- The failures that an operator has closed. "failure" is the fingerprint of one failed check.
create table acknowledgements (
  table_name varchar not null,
  ds varchar not null,
  failure varchar not null,
  acknowledged_by varchar not null,
  acknowledged_at bigint not null,
  reason varchar not null,
  primary key (table_name, ds, failure)
);

-- What the day did to the rows that were in doubt, and what closed its own failure.
alter table days add column followed_keys varchar default '[]' not null;
alter table days add column closed_by varchar default '' not null;

-- The binary columns in which a value that could be hex was read as base64.
create table binary_guesses (
  table_name varchar not null,
  ds varchar not null,
  column_name varchar not null,
  primary key (table_name, ds, column_name)
);

-- The result of comparing a load with a dump, as a list with one check or none.
alter table loads add column checks varchar default '[]' not null;
