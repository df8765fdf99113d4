/** Schemas as each engine's own tool prints them. */
export const DUMPS = {
  greenplum: String.raw`\restrict key
SET search_path = sales, pg_catalog;
DROP TABLE IF EXISTS orders;
CREATE FUNCTION f() RETURNS void AS $$ CREATE TABLE inner_one (a int); $$ LANGUAGE sql;
CREATE TABLE orders (
    id bigint NOT NULL,
    "Customer" integer,
    key character varying(10) DEFAULT 'a;b\'::character varying,
    at timestamp(0) without time zone DEFAULT '2020-01-01'::timestamp without time zone,
    tags text[] COLLATE pg_catalog."C" ENCODING (compresstype=zlib),
    CONSTRAINT positive CHECK ((id > 0))
) WITH (appendonly=true) DISTRIBUTED BY ("Customer" int4_ops) PARTITION BY RANGE(at)
  SUBPARTITION BY LIST(key) (START ('2020-01-01') END ('2021-01-01') WITH (tablename='p1'));
ALTER TABLE sales.orders OWNER TO app;
ALTER TABLE sales.orders_id_seq OWNER TO app;
COPY orders (id) FROM stdin;
it's data
\.
ALTER TABLE ONLY sales.orders ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
ALTER TABLE orders CLUSTER ON orders_pkey;
GRANT CREATE ON SCHEMA sales TO app;`,
  redshift: `CREATE TABLE IF NOT EXISTS public.orders (
  id BIGINT NOT NULL DEFAULT "identity"(1, 0, '1,1'::text) ENCODE az64
  ,customer INTEGER ENCODE RAW
  ,PRIMARY KEY (id)
) BACKUP NO DISTSTYLE KEY DISTKEY (customer) INTERLEAVED SORTKEY (id, customer);`,
  hive: `+------------------+
|  createtab_stmt  |
+------------------+
| CREATE EXTERNAL TABLE \`db.orders\`( |
|   \`id\` bigint COMMENT 'the order\\'s id', |
|   \`items\` array<struct<sku:string,n:decimal(9,2)>> COMMENT 'it\\'s nested') |
| PARTITIONED BY ( |
|   \`day\` string) |
| CLUSTERED BY (id) SORTED BY (id ASC) INTO 8 BUCKETS |
| ROW FORMAT DELIMITED FIELDS TERMINATED BY ';' NULL DEFINED AS '' |
| STORED AS INPUTFORMAT 'x' OUTPUTFORMAT 'y' |
+------------------+
CREATE TABLE events (id BIGINT, ts TIMESTAMP) USING iceberg PARTITIONED BY (days(ts), bucket(16, id))`,
  trino: `CREATE TABLE hive.db.orders (id bigint, m map(varchar, row(a int)), day varchar)
COMMENT 'x' WITH (bucket_count = 16, bucketed_by = ARRAY['id'], format = 'ORC', partitioned_by = ARRAY['day'], sorted_by = ARRAY[])`,
  snowflake: `create or replace database SHOP;
create or replace schema RAW;
create or replace TRANSIENT TABLE ORDERS cluster by (to_date(AT), ID)(
  ID NUMBER(38,0) NOT NULL autoincrement start 1 increment 1 noorder,
  AT TIMESTAMP_NTZ(9) WITH MASKING POLICY P COMMENT 'when',
  constraint PK primary key (ID) rely
) COMMENT='x';
create or replace schema MART;
create or replace TABLE ORDERS (ID NUMBER(38,0));
create or replace secure view V(A COMMENT 'x') as select ID from ORDERS;`,
  bigquery: `CREATE TABLE my-project-1.shop.orders (
  id INT64 NOT NULL OPTIONS(description="the \\"id\\""),
  ts TIMESTAMP, day DATE, s STRUCT<a INT64 NOT NULL, b ARRAY<STRING>>,
  PRIMARY KEY (id) NOT ENFORCED,
) PARTITION BY TIMESTAMP_TRUNC(ts, DAY) CLUSTER BY id, day OPTIONS(labels=[("a", "b")]);`,
  cockroach: `CREATE TABLE public.orders (
  id UUID NOT NULL DEFAULT gen_random_uuid(), city STRING NOT NULL, code STRING NULL, family STRING(20),
  CONSTRAINT "primary" PRIMARY KEY (city ASC, id ASC) USING HASH WITH (bucket_count=16),
  UNIQUE INDEX by_code (code ASC) STORING (family), UNIQUE INDEX some (id) WHERE city = 'x',
  INDEX (city), INVERTED INDEX j (code), FAMILY "primary" (id, city)
) LOCALITY REGIONAL BY TABLE IN PRIMARY REGION;`,
  spanner: `CREATE TABLE Albums (SingerId INT64 NOT NULL, AlbumId INT64, Tags ARRAY<STRING(MAX)>,
) PRIMARY KEY (SingerId, AlbumId DESC), INTERLEAVE IN PARENT Singers ON DELETE CASCADE;
CREATE UNIQUE NULL_FILTERED INDEX ById ON Albums(AlbumId), INTERLEAVE IN Singers`,
  doris: `CREATE TABLE \`orders\` (\`id\` bigint(20) NOT NULL COMMENT "", \`day\` date NULL, INDEX i (\`id\`) USING BITMAP)
ENGINE=OLAP UNIQUE KEY(\`id\`, \`day\`) PARTITION BY RANGE(\`day\`) (PARTITION p1 VALUES [('2020-01-01'), ('2021-01-01')))
DISTRIBUTED BY HASH(\`id\`) BUCKETS 8 PROPERTIES ("colocate_with" = "g1");`,
  mysql: `/*!40101 SET NAMES utf8 */;
CREATE TABLE \`orders\` (\`id\` int unsigned NOT NULL AUTO_INCREMENT, \`date\` date,
  \`code\` varchar(99) CHARACTER SET latin1 COLLATE latin1_bin DEFAULT NULL, \`kind\` enum('a','b'),
  PRIMARY KEY (\`id\`), UNIQUE KEY \`u\` (\`code\`(10)), KEY date (date),
  CONSTRAINT \`f\` FOREIGN KEY (\`code\`) REFERENCES \`codes\` (\`code\`) ON DELETE SET NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;`,
  citus: `CREATE TABLE a (id int); CREATE TABLE b (id int); CREATE TABLE c (id int); CREATE TABLE d (id int);
CREATE TABLE "E" (id int); CREATE TABLE copy (LIKE a);
SELECT create_distributed_table('a', 'id', colocate_with => 'none', shard_count := 4);
SET citus.shard_count = 64;
SELECT pg_catalog.create_distributed_table('public.b'::regclass, 'ID', 'hash', 'a'), create_distributed_table('c', 'id');
SELECT * FROM create_reference_table('"E"');`,
};
