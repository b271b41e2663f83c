// Runs the extension against stand-ins for VS Code and its client.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const { runInNewContext } = require("node:vm");
const manifest = require("../package.json");

function load({ path, starts }) {
  const seen = { errors: [], stops: 0 };
  const modules = {
    vscode: {
      workspace: { getConfiguration: () => ({ get: (_, fallback) => path ?? fallback }) },
      window: { showErrorMessage: (message) => seen.errors.push(message) },
    },
    "vscode-languageclient/node": {
      LanguageClient: class {
        constructor(_, server, options) {
          Object.assign(seen, structuredClone({ server, options }));
        }
        start = () => (starts ? Promise.resolve() : Promise.reject(new Error("not found")));
        stop = () => seen.stops++;
      },
    },
  };
  const module = {};
  runInNewContext(readFileSync(require.resolve("../extension.js"), "utf8"), { module, require: (name) => modules[name] });
  return { ...module.exports, seen };
}

test("the server is started for both languages and for YAML, and is stopped", async () => {
  const { activate, deactivate, seen } = load({ starts: true });
  await activate();
  await deactivate();
  assert.deepEqual(seen.server, { command: "statwright", args: ["lsp"] });
  assert.deepEqual(
    seen.options.documentSelector.map(({ language }) => language),
    [...manifest.contributes.languages.map(({ id }) => id), "yaml"],
  );
  assert.deepEqual([seen.errors, seen.stops], [[], 1]);
});

test("a program that cannot be started is named, with the setting that mends it", async () => {
  const { activate, deactivate, seen } = load({ path: "/opt/statwright", starts: false });
  await activate();
  await deactivate();
  assert.match(seen.errors[0], /^Cannot start \/opt\/statwright\..*statwright\.path/);
  assert.equal(seen.stops, 0);
});
