// Runs the grammars through the tokenizer that VS Code uses.

const assert = require("node:assert/strict");
const { readFileSync, readdirSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const { INITIAL, Registry } = require("vscode-textmate");
const { grammars } = require("../package.json").contributes;

const registry = new Registry({
  onigLib: oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async (scope) => require(join("..", grammars.find(({ scopeName }) => scopeName === scope).path)),
});

/** Each coloured stretch with its innermost scope, and how many constructs are left open. */
async function colour(language, text) {
  const grammar = await registry.loadGrammar(`source.statwright-${language}`);
  const stretches = {};
  let state = INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    for (const { startIndex, endIndex, scopes } of tokens) {
      stretches[line.slice(startIndex, endIndex).trim()] = scopes.at(-1);
    }
    state = ruleStack;
  }
  return { stretches, open: state.depth - 1 };
}

async function expectColours(language, text, expected) {
  const { stretches } = await colour(language, text);
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((word) => [word, stretches[word]])), expected);
}

test("a script's keys, values, formulas and comments differ", () =>
  expectColours(
    "script",
    `use my-game # The game.
     creature "Imp" extends "Fiend" {
       base speed: 1-3/8, power: Word of Command: Stun
       spend { attack: = max(2, rank), dodge: -4 }
       without power: Flight, notes: "a # b"
     }`,
    {
      "my-game": "entity.name.namespace",
      "# The game.": "comment.line.number-sign",
      extends: "storage.type",
      "base speed": "variable.other.property",
      "1-3/8": "constant.numeric",
      "Word of Command: Stun": "support.constant",
      max: "support.function",
      dodge: "variable.other.property",
      without: "keyword.control",
      "a # b": "string.quoted.double",
    },
  ));

test("a rule's words, names, types and texts differ", () =>
  expectColours(
    "rules",
    `## A doc.
     input level: optional integer
     error too-big when level > 2d6 "needs {plural(level, "hand")} more"
     every creature { hit dice: 2 }`,
    {
      "## A doc.": "comment.line.documentation",
      input: "storage.type",
      integer: "support.type",
      "too-big": "entity.name.type",
      when: "keyword.control",
      "2d6": "constant.numeric",
      plural: "support.function",
      more: "string.quoted.double",
      "hit dice": "variable.other.property",
    },
  ));

test("every kind of roll is one number", async () => {
  for (const roll of ["d8", "d%", "4dF", "4d6kh3", "2d20kl1", "3d6!", "3d6!!", "4d6x10", "4d6×10"]) {
    await expectColours("rules", `stat a = ${roll} + b`, { [roll]: "constant.numeric" });
    await expectColours("script", `creature "A" { a: ${roll}+1d4 }`, { [`${roll}+1d4`]: "constant.numeric" });
  }
});

test("no shipped file leaves a quote or a block open", async () => {
  const rules = join(__dirname, "../../../rules");
  const names = readdirSync(rules, { recursive: true }).filter((name) => /\.(rules|creature)$/.test(name));
  assert.ok(names.length > 0);
  for (const name of names) {
    const { open } = await colour(name.endsWith(".rules") ? "rules" : "script", readFileSync(join(rules, name), "utf8"));
    assert.equal(open, 0, name);
  }
});
