// The Ajv peer: `node ajv.js SCHEMA PATH`, where PATH is JSON Lines or a folder of records.
// @ts-check
const fs = require("node:fs");
const { Ajv2020 } = require("ajv/dist/2020");

const [schema, path] = process.argv.slice(2);
/** @type {(file: string) => string} */
const read = (file) => fs.readFileSync(file, "utf8");
const validate = new Ajv2020({ strict: false, validateFormats: false }).compile(JSON.parse(read(schema)));

/** @type {string[]} */
const records = fs.statSync(path).isDirectory()
  ? fs.readdirSync(path).map((name) => read(`${path}/${name}`))
  : read(path).trimEnd().split("\n");
process.exit(records.every((record) => validate(JSON.parse(record))) ? 0 : 1);
