-- Copies the previous snapshot, for a day without changes.
INSERT OVERWRITE TABLE orders_result PARTITION (ds = '20161206')
SELECT `oid`, `pid`, `num` FROM orders_base WHERE ds = '20161205';
