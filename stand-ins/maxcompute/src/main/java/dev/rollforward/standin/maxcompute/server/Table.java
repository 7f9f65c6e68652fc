package dev.rollforward.standin.maxcompute.server;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/** A table at one moment. A change makes a new one, which is what makes every write atomic. */
record Table(
    UUID id,
    Definition definition,
    Instant createdAt,
    NavigableMap<PartitionName, Partition> partitions) {
  private static final int MAX_PARTITIONS = 60_000;

  Table {
    if (partitions.size() > MAX_PARTITIONS) {
      throw Refusal.semantic("a table has at most 60000 partitions");
    }
  }

  static Table empty(Definition definition) {
    NavigableMap<PartitionName, Partition> partitions = new TreeMap<>();
    if (definition.partitionKeys().isEmpty()) {
      partitions.put(PartitionName.WHOLE_TABLE, Partition.empty());
    }
    return new Table(UUID.randomUUID(), definition, Instant.now(), partitions);
  }

  Partition partition(PartitionName name) {
    Partition partition = partitions.get(name);
    if (partition == null) {
      throw noSuchPartition(name);
    }
    return partition;
  }

  void checkHas(PartitionName name) {
    if (!partitions.containsKey(name)) {
      throw noSuchPartition(name);
    }
  }

  /** Creates the partitions that are missing. */
  Table written(Map<PartitionName, List<Values>> rows, boolean overwrite) {
    NavigableMap<PartitionName, Partition> next = new TreeMap<>(partitions);
    rows.forEach(
        (name, added) -> {
          name.checkKeys(definition);
          name.checkValues();
          next.put(name, next.getOrDefault(name, Partition.empty()).written(added, overwrite));
        });
    return new Table(id, definition, createdAt, next);
  }

  Table without(PartitionName dropped) {
    NavigableMap<PartitionName, Partition> next = new TreeMap<>(partitions);
    next.keySet().removeIf(dropped::contains);
    return new Table(id, definition, createdAt, next);
  }

  Table redefined(Definition next) {
    return new Table(id, next, createdAt, partitions);
  }

  /** Changes only a number type to a wider one. The partitions keep their modification times. */
  Table retyped(String name, ColumnType type) {
    List<Column> columns = new ArrayList<>(definition.columns());
    int index = columns.stream().map(Column::name).toList().indexOf(name);
    if (index < 0 || !type.isWiderNumberThan(columns.get(index).type())) {
      throw Refusal.unsupported("changing " + name + " to " + type);
    }
    columns.set(index, new Column(name, type, columns.get(index).comment()));
    NavigableMap<PartitionName, Partition> next = new TreeMap<>(partitions);
    next.replaceAll(
        (unused, partition) ->
            new Partition(
                partition.rows().stream().map(row -> row.with(index, type::widened)).toList(),
                partition.createdAt(),
                partition.modifiedAt()));
    return new Table(
        id,
        new Definition(
            definition.name(),
            columns,
            definition.partitionKeys(),
            definition.comment(),
            definition.lifecycle()),
        createdAt,
        next);
  }

  private Refusal noSuchPartition(PartitionName name) {
    return Refusal.missing(
        "NoSuchPartition",
        "ODPS-0110061:The specified partition does not exist - " + definition.name() + " " + name);
  }
}
