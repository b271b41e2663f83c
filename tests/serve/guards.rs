//! Who may ask, how much, and for which files.

use crate::client::{GAME, HULLS, Workbench, shipyard};
#[cfg(unix)]
use crate::{client::SCRIPT, support::Sandbox};
use serde_json::json;

#[test]
fn it_listens_on_loopback_with_a_new_token_for_each_run() {
    let sandbox = shipyard();
    let [first, second] = [(); 2].map(|()| Workbench::on(&sandbox));
    assert!(first.host.starts_with("127.0.0.1:"));
    assert_eq!(first.token.len(), 32);
    assert_ne!(first.token, second.token);
}

#[test]
fn a_port_in_use_and_a_missing_folder_are_reported() {
    let sandbox = shipyard();
    let running = Workbench::on(&sandbox);
    let port = running.host.rsplit(':').next().unwrap();
    sandbox.run(&["serve", "--no-open", "--port", port]).ends_with(2).says("cannot listen on port");
    sandbox.run(&["serve", "--no-open", "nowhere"]).ends_with(2).says("cannot read nowhere");
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    let port = bench.host.rsplit(':').next().unwrap();
    let (foreign, lookalike) = (format!("other.test:{port}"), format!("localhost.other.test:{port}"));
    for line in ["GET /", "GET /api/project", "POST /api/save"] {
        let status = |name, value: &str| bench.send(line, &[(name, value)], "{}").status;
        for host in [&foreign, &lookalike, "localhost:1", "localhost", ""] {
            assert_eq!(status("Host", host), 403, "{line} for {host}");
        }
        for origin in ["http://other.test", "null", "http://127.0.0.1:1"] {
            assert_eq!(status("Origin", origin), 403, "{line} from {origin}");
        }
        assert_eq!(status("Host", &format!("localhost:{port}")), 200);
        assert_eq!(status("Origin", &format!("http://{}", bench.host)), 200);
    }
}

#[test]
fn nothing_is_read_or_written_without_the_token() {
    let sandbox = shipyard();
    let (bench, before) = (Workbench::on(&sandbox), sandbox.read(HULLS));
    bench.set_cell("hulls.Sloop.room", "3").unwrap();
    let actions = ["edit", "undo", "settle", "paste", "import", "start", "save", "discard", "review"]
        .map(|it| format!("POST /api/{it}"));
    for line in
        actions.iter().map(String::as_str).chain(["GET /api/project", "GET /api/download?what=creatures"])
    {
        for token in ["", "Bearer", &format!("Bearer {}", "0".repeat(32))] {
            assert_eq!(bench.send(line, &[("Authorization", token)], "{}").status, 403, "{line}");
        }
    }
    assert_eq!(bench.send("GET /api/save", &[], "").status, 405);
    assert_eq!(sandbox.read(HULLS), before);

    let page = bench.send("GET /", &[("Authorization", "")], "");
    assert!(page.head.contains("default-src 'self'") && page.head.contains("frame-ancestors 'none'"));
    assert!(page.body.contains("<title>") && !page.body.contains(&bench.token));
}

#[test]
fn large_and_malformed_requests_are_refused() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    let edit =
        json!({"edit": "cell", "game": GAME, "path": "hulls.Sloop.motto", "value": "a".repeat(64 * 1024)});
    assert_eq!(bench.send("POST /api/edit", &[], &edit.to_string()).status, 413);
    assert_eq!(bench.send("POST /api/edit", &[], &"{".repeat(64 * 1024)).status, 400);
    assert_eq!(bench.send("POST /api/edit", &[], &"{".repeat(64 * 1024 + 1)).status, 413);
    assert_eq!(bench.send("POST /api/edit", &[], r#"{"edit": "other"}"#).status, 422);
    assert_eq!(
        bench.set_cell("hulls.Raft.room", "1").unwrap_err(),
        "there is no cell called `hulls.Raft.room`"
    );
    assert_eq!(bench.fleet("page=18446744073709551615").len(), 2);
}

#[test]
fn no_address_or_edit_names_a_file_of_its_own_choice() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    for path in ["/fleet.creature", "/../fleet.creature", "/%2e%2e/mod.rs", "/../mod.rs"] {
        assert_eq!(bench.send(&format!("GET {path}"), &[], "").status, 404, "{path}");
    }
    for file in ["../out.creature", "notes.txt", HULLS] {
        let edit = json!({"edit": "new_creature", "game": GAME, "creature": {"file": file, "name": "Raft"}});
        assert_eq!(bench.post("edit", edit).unwrap_err(), format!("`{file}` is not a script for ships"));
    }
    let overlay = json!({"edit": "overlay", "game": GAME, "name": "../../out"});
    assert_eq!(bench.post("edit", overlay).unwrap_err(), "house rules cannot be called `../../out`");
}

#[test]
#[cfg(unix)]
fn imports_and_links_do_not_lead_out_of_the_project() {
    use std::os::unix::fs::symlink;
    let outside = Sandbox::with(&[("private.creature", "use ships\ncreature \"Private\" { hull: Sloop }\n")]);
    let (sandbox, private) = (shipyard(), outside.path("private.creature"));
    sandbox.edit(SCRIPT, "\n", &format!("\nimport \"{}\"\n", private.display()));
    symlink(&private, sandbox.path("linked.creature")).unwrap();
    sandbox.write("snapshots/.keep", "");
    outside.write("snaps/wren.snap", "private words");
    symlink(outside.path("snaps"), sandbox.path("snapshots/ships")).unwrap();

    let bench = Workbench::on(&sandbox);
    assert_eq!(bench.fleet(""), ["Wren 0 legal", "Ox 11 legal"]);
    assert_eq!(bench.get("project")["problems"].to_string().matches("is outside the project").count(), 2);
    let review = bench.get("review");
    assert_eq!(review["problems"].to_string().matches("is outside the project").count(), 4);
    assert!(!review.to_string().contains("private words"));
    assert!(bench.post("review", json!({"decision": "accept", "seal": review["seal"]})).is_err());
    assert_eq!(std::fs::read_dir(outside.path("snaps")).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_file_that_has_become_a_link_out_is_not_saved_through() {
    let (sandbox, outside) = (shipyard(), Sandbox::new());
    let (bench, text) = (Workbench::on(&sandbox), sandbox.read(HULLS));
    bench.set_cell("hulls.Sloop.room", "3").unwrap();
    outside.write("hulls.yaml", &text);
    std::fs::remove_file(sandbox.path(HULLS)).unwrap();
    std::os::unix::fs::symlink(outside.path("hulls.yaml"), sandbox.path(HULLS)).unwrap();
    assert!(bench.press("save").unwrap_err().contains("nothing was saved"));
    assert!(bench.get("project")["draft"]["conflicts"].to_string().contains("is outside the project"));
    assert_eq!(outside.read("hulls.yaml"), text);
}

#[test]
fn the_rules_above_a_served_folder_are_part_of_the_project() {
    let sandbox = shipyard();
    sandbox.write("deep/down/one.creature", "use ships\ncreature \"Gull\" { hull: Sloop }\n");
    let bench = Workbench::with(&sandbox, &[sandbox.path("deep/down").to_str().unwrap()]);
    assert_eq!(bench.fleet(""), ["Gull 4 legal"]);
}
