/** The only words that survive anonymising. Any other is somebody's name or value. */
import { AGGREGATES, FLOAT_RESULTS, INTEGER_RESULTS, TEXT_RESULTS, TYPE_KEEPING } from "../../bind/functions.ts";
import { sqlType } from "../../catalog/sql-type.ts";
import { RESERVED, wordSet } from "../../sql/keywords.ts";

const QUERY_WORDS = wordSet(`
  all analyze anti any apply asc asof at bernoulli both by cast collate conflict connect cube current current_date
  current_time current_timestamp current_user delete desc distribute div do end escape exclude exists explain extract
  false fetch filter first following for full grouping groups identifier if ignore ilike include insert isnull last
  lateral leading left limit local localtime localtimestamp lookup loop matched materialized merge minus next no nothing
  notnull null nulls of offset only ordinality outer over overlaps overwrite partition percent pivot placing preceding
  qualify range recursive regexp replace respect returning right rlike rollup rows safe_cast sample semi set sets
  similar some sort source start symmetric sysdate system table tablesample target ties to top trailing true try_cast
  unbounded unknown unnest unpivot update upsert value values verbose view window within without zone`);

const DEFINITION_WORDS = wordSet(`
  add alter alter_distributed_table always attach auto bucket bucket_count bucketed_by buckets cascade
  cascade_to_colocated check citus citus_add_local_table_to_metadata clone cluster clustered colocate_with column
  comment compound constraint create_distributed_table create_reference_table default distkey distributed distribution
  distribution_column distribution_type diststyle drop duplicate encode enforced even external foreign format generated
  global hash identity including index inherits interleave interleaved key location options parent partitioned
  partitioned_by partitioning pg_catalog precision primary properties random randomly references rename replicate
  replicated round_robin shard_count sorted sorted_by sortkey stored table_name tblproperties temp temporary
  undistribute_table unique unlogged unsigned update_distributed_table_colocation varying`);

const HINT_WORDS = wordSet(`
  broadcast broadcast_join broadcastjoin hash_join join_method mapjoin mergejoin push_broadcast_hash_join rebalance
  repartition repartition_by_range shuffle shuffle_hash shuffle_join shuffle_merge shuffle_replicate_nl straight_join`);

const OTHER_FUNCTIONS = wordSet(`
  add_months array_contains convert cume_dist date_add date_diff date_part date_sub date_trunc dateadd datediff datepart
  datetime_diff datetime_trunc decode explode explode_outer flatten generate_series iff last_day now nth_value
  percent_rank posexplode position power sign timestamp_add timestamp_diff timestamp_sub timestamp_trunc timestampadd
  timestampdiff to_date to_timestamp trunc`);

const TIME_UNITS = wordSet(`
  century day dayofweek dayofyear dd decade dow doy epoch hh hour isoweek mi microsecond millisecond minute mm month
  quarter second ss week year yy yyyy`);

const FUNCTIONS = [AGGREGATES, INTEGER_RESULTS, TEXT_RESULTS, FLOAT_RESULTS, TYPE_KEEPING, OTHER_FUNCTIONS];

/** Engines join these up, as in `BroadcastHashJoin` and `DS_DIST_BOTH`. */
const OPERATOR_WORDS = wordSet(`
  adaptive agg aggregate aggregator all and anti append apply aqe arrow asc assert assign backward batch batches bcast
  bitmap both broadcast buffer build by cache cartesian citus clause coalesce collect columnar command compute cross cte
  custom delete desc dist distinct distributed ds dynamic empty enforce eval every exchange execute existence exists
  expand explicit external file filter final finalize first for foreign full function gather generate global group
  grouping hash heap in incremental index init inner input insert into inverted job join joiner key keys last ld left
  limit listed local lookup loop map mark materialize memoize memory merge mixed motion nested network node none not nulls
  number on one only op ordered outer output parallel partial partition partitioned photon plan product project python
  query range ranking read reader recursive redistribute reference relation remote render repartition replicated
  response result returns reused right root router row rows scalar scan search selector semi send seq sequence serialize
  set share shared shuffle shuffled single sink sort sorter source spark split stage statements stream streaming streams
  sub subplan subquery table take task to top union unique unnest update values window with work worker write writer xn
  k n functions isnotnull starts ends contains inset id slice the paste if error vector accumulator create view s3 push`);

export function isTimeUnit(word: string): boolean {
  return TIME_UNITS.has(word.toLowerCase().replace(/(?<=...)s$/, ""));
}

export function isType(word: string): boolean {
  return !/^(?:other|unknown)$/.test(sqlType(word).family);
}

export function isSqlWord(word: string): boolean {
  if (!/^\w+$/.test(word)) return false;
  const lower = word.toLowerCase();
  const lists = [QUERY_WORDS, DEFINITION_WORDS, HINT_WORDS, ...FUNCTIONS];
  return RESERVED.has(word.toUpperCase()) || lists.some((list) => list.has(lower)) || isTimeUnit(word) || isType(word);
}

export function isOperatorWord(word: string): boolean {
  const parts = word.split(/_|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/);
  return parts.every((part) => OPERATOR_WORDS.has(part.toLowerCase()));
}
