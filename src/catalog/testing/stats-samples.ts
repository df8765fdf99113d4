export const STATS_SAMPLES = {
  postgres: ` tablename | attname | null_frac | avg_width | n_distinct | most_common_vals | most_common_freqs | histogram_bounds
-----------+---------+-----------+-----------+------------+------------------+-------------------+------------------
 orders    | id      |         0 |         8 |         -1 |                  |                   | {1,500,1000}
 orders    | store   |       0.1 |         4 |      -0.25 | {-3,7}           | {0.4,0.125}       | {1,40,90}
 orders    | note    |         0 |         9 |          0 | {"a | b",c}      | {0.5,0.5}         |
(3 rows)

   relname   | relkind | reltuples | relpages
-------------+---------+-----------+----------
 orders      | r       |      1000 |       10
 orders_pkey | i       |      1000 |        5
 fresh       | r       |        -1 |        0
(3 rows)`,
  trino: `trino> SHOW STATS FOR tpch.tiny.nation;
 column_name | data_size | distinct_values_count | nulls_fraction | row_count | low_value | high_value
-------------+-----------+-----------------------+----------------+-----------+-----------+------------
 nationkey   |      NULL |                  25.0 |            0.0 |      NULL | 0         | 24
 name        |     175.0 |                  25.0 |            0.0 |      NULL | NULL      | NULL
 NULL        |      NULL |                  NULL |           NULL |      25.0 | NULL      | NULL
(3 rows)`,
  cockroach: `table_name,statistics_name,column_names,created,row_count,distinct_count,null_count,avg_size
users,__auto__,{city},2024-01-01 10:00:00,100,5,0,10
users,__auto__,{city},2024-02-01 10:00:00,200,9,50,11
users,__auto__,"{city,id}",2024-02-01 10:00:00,200,200,0,27`,
  json: '[{"table_name":"t","column_name":"a","row_count":10,"min_value":"2020-01-01","most_common_freqs":[0.5,0.1]}]',
  own: '{"t":{"rows":10,"bytes":800,"columns":{"a":{"distinct":3,"min":1,"max":"z"}}}}',
  expanded:
    "-[ RECORD 1 ]---\ntable_name | t\nrow_count  | 1,500,000\n-[ RECORD 2 ]---\ntable_name | u\nrow_count  | 2",
  spreadsheet: 'Table;Column;Size (MB);Null fraction;Min;Max\n"t";a;1.500,5;2,5%;01.02.2020;31/12/2024\n',
};
