// node-sql-parser only makes and compares these, which the built-in type does for 7 kB less.
module.exports = BigInt;
