# DataHub as a source and as a destination. docs/datahub.md describes every key.
# This has run only against a loopback stand-in: the real service has not been tried.
#
# The access key comes from ALIBABA_CLOUD_ACCESS_KEY_ID and ALIBABA_CLOUD_ACCESS_KEY_SECRET, or from:
# credentials-file: ${HOME}/odps_config.ini

home: data
timezone: Asia/Shanghai

tables:
  orders:
    source-table: OGG_TEST.ORDERS
    key: [oid]
    updates: whole-row              # the plugin's tuples do not say what NULL means in an update
    columns:
      oid: bigint
      num: bigint
      placed: timestamp

# `rollforward ingest` reads these topics. This one has the usual fields, so it needs no mapping:
# record_id, optype, readtime, oid_before, oid_after and so on.
sources:
  - type: datahub
    table: orders
    # The SDK does not verify TLS certificates, so use your region's VPC endpoint.
    endpoint: https://dh-cn-hangzhou-int-vpc.aliyuncs.com
    project: shop
    topic: orders
    ignore-fields: [ds]             # fields of the topic that are not stored
    retry-for: 5m                   # how long to retry after throttling or a transient failure

# Every change that is ingested, from a source or a file, is also written to these topics.
destinations:
  - type: datahub
    table: orders
    endpoint: https://dh-cn-hangzhou-int-vpc.aliyuncs.com
    project: shop
    topic: orders_stream
    ctype-column: op
    ctime-column: committed
    cid-column: change_id           # consumers can use this id to drop repeats
    row-id-column: row_id
    const-column-map: {ds: "%Y%m%d"}
    timestamp-zone: Asia/Shanghai   # the zone of TIMESTAMP fields
    columns:
      oid: {dest: oid, is-shard-column: true, is-key-column: true}
      num: {dest: num, dest-old: old_num}
      placed: {dest: placed}
