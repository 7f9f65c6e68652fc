SELECT COUNT(*) AS row_count FROM orders_base WHERE ds = '20161205';

SELECT COUNT(*) AS row_count FROM orders_result WHERE ds = '20161206';
