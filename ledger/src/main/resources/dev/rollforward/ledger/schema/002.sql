-- Records where a process id is valid, since two containers can share a host name and a process id.
-- The namespace is empty where it is unknown, as in every row from before this migration.

alter table leases add column pid_namespace varchar default '' not null;

-- SQLite cannot change a primary key, so the table is made again.
create table old_services as select * from services;
drop table services;
create table services (
  host varchar not null,
  pid_namespace varchar not null,
  pid bigint not null,
  started_at bigint not null,
  heartbeat_at bigint not null,
  stopped boolean not null,
  primary key (host, pid_namespace, pid)
);
insert into services select host, '', pid, started_at, heartbeat_at, stopped from old_services;
drop table old_services;
