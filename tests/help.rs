//! `--help`, and shell completions.

mod support;

use support::Sandbox;

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.run(&["--help"]).ends_with(0).stdout;
    let lines = help.lines().take_while(|line| *line != "Options:").filter(|line| line.starts_with("  "));
    let names =
        lines.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let commands: Vec<String> = names.map(str::to_owned).collect();
    assert!(commands.iter().any(|command| command == "show"), "{help}");
    commands
}

#[test]
fn every_command_has_an_example_that_uses_its_own_options() {
    let sandbox = Sandbox::new();
    for command in commands(&sandbox) {
        let help = sandbox.run(&[&command, "--help"]).ends_with(0).stdout;
        let (options, examples) =
            help.split_once("\nExample").unwrap_or_else(|| panic!("{command} has no example"));
        let call = format!("statwright {command}");
        let examples: Vec<&str> =
            examples.lines().filter_map(|line| Some(line.split_once(&call)?.1)).collect();
        assert!(!examples.is_empty(), "the example of {command} does not run it");
        for option in
            examples.iter().flat_map(|example| example.split(' ')).filter(|word| word.starts_with("--"))
        {
            assert!(options.split_whitespace().any(|word| word == option), "{command} has no {option}");
        }
    }
}

#[test]
fn each_shell_is_told_of_every_command() {
    let sandbox = Sandbox::new();
    let commands = commands(&sandbox);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = sandbox.run(&["completions", shell]).ends_with(0).stdout;
        for word in commands.iter().map(String::as_str).chain(["deny-warnings"]) {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn every_command_is_in_a_group() {
    let sandbox = Sandbox::new();
    let script = sandbox.run(&["completions", "fish"]).ends_with(0).stdout;
    let offers = script.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let mut offered: Vec<&str> = offers.filter_map(|line| line.split('"').nth(3)).collect();
    let mut listed = commands(&sandbox);
    listed.push("help".to_owned());
    offered.sort_unstable();
    listed.sort_unstable();
    assert_eq!(listed, offered);
}
