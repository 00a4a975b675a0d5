// Runs a WebAssembly program on the standard streams: node run-wasi.js FILE.wasm [ARGUMENT...]
"use strict";

const { readFileSync } = require("node:fs");
const { WASI } = require("node:wasi");

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, returnOnExit: true });
const program = new WebAssembly.Module(readFileSync(args[0]));

process.exitCode = wasi.start(
  new WebAssembly.Instance(program, { wasi_snapshot_preview1: wasi.wasiImport }));
