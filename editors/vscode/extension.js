// Starts `statwright lsp`, which does all of the work.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function activate() {
  const command = vscode.workspace.getConfiguration("statwright").get("path", "statwright");
  // The server leaves alone any YAML file that is not in a game's folder,
  // and registers its formatter for scripts and rules files only.
  const languages = ["statwright-script", "statwright-rules", "yaml"];
  const documentSelector = languages.map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("statwright", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    client = undefined;
    void vscode.window.showErrorMessage(
      `Cannot start ${command}. Install statwright, or give its place in the setting statwright.path.`,
    );
  }
}

/** @returns {Promise<void>} */
async function deactivate() {
  await client?.stop();
}

module.exports = { activate, deactivate };
