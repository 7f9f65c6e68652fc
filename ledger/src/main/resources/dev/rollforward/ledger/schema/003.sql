-- Records when each row about statistics was stored, so that old rows can be deleted.
-- The rows that are already there count as stored with the newest reading.

create index stats_readings_by_age on stats_readings (kept_at);

alter table stats_problems add column kept_at bigint default 0 not null;
update stats_problems set kept_at = coalesce((select max(kept_at) from stats_readings), captured_at);

alter table stats_files add column kept_at bigint default 0 not null;
update stats_files set kept_at = coalesce((select max(kept_at) from stats_readings), 0);
