-- What ingest has stored in each log partition, and what is known of its losses. The class Receipt explains the columns.
create table log_receipts (
  table_name varchar not null,
  ds varchar not null,
  records bigint not null,
  id_sum bigint not null,
  replaced_records bigint not null,
  replaced_id_sum bigint not null,
  acceptance varchar not null,
  accepted_records bigint not null,
  accepted_losses bigint not null,
  dropped boolean not null,
  searched varchar not null,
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
