import { expect, test } from "vitest";
import { sqlType } from "./sql-type.ts";

test.each([
  ["INT", "integer", 4],
  ["bigint(20) unsigned", "integer", 8],
  ["NUMBER(38,0)", "decimal", 16],
  ["DOUBLE  PRECISION", "float", 8],
  ["character varying(40)", "text", 24],
  ["varchar(2)", "text", 2],
  ["VARCHAR(16777216)", "text", 24],
  ["STRING(MAX)", "text", 24],
  ["char(10)", "char", 10],
  ["timestamp(3) with time zone", "timestamptz", 8],
  ["TIMESTAMP_NTZ(9)", "timestamp", 8],
  ["interval day to second", "interval", 16],
  ["integer[]", "nested", 64],
  ["MAP<STRING, DECIMAL(9,2)>", "nested", 64],
  ["row(a varchar(3), b int)", "nested", 64],
  ["array(varchar(3))", "nested", 64],
  ["map(varchar(3), array(int))", "nested", 64],
  ["constructor", "other", 8],
  ["", "unknown", 8],
])("%s", (text, family, width) => expect(sqlType(text)).toMatchObject({ family, width }));

test("the name is tidied and the precision kept", () => {
  expect(sqlType(" DECIMAL ( 12 , 2 ) ")).toEqual({ name: "decimal(12,2)", family: "decimal", width: 8, length: 12 });
});
