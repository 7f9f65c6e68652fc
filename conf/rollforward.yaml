# Every key is described in docs/settings.md. Paths are relative to this file.

home: data                          # the folder of the embedded warehouse and the ledger
timezone: Asia/Shanghai             # the zone whose midnight ends a business day

tables:
  orders:                           # stored as orders_base, orders_log and orders_result
    source-table: OGG_TEST.ORDERS   # the table's name in GoldenGate's records
    source-timezone: Asia/Shanghai  # the zone of op_ts and readtime; often UTC
    key: [oid]
    columns:
      oid: bigint
      pid: bigint
      num: bigint
      note: string
