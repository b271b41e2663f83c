//! The causes of a script that only one side can read.

use crate::support::assert_holds;
use crate::{GUNS, HULLS, RULES, SHIPS, diff_with_old, fleet};
use serde_json::json;

#[test]
fn each_mistake_has_the_cause_of_what_it_underlines_whatever_that_is_called() {
    let sandbox = fleet();
    for side in ["old", "rules"] {
        sandbox.edit(&format!("{side}/fleet/hulls.yaml"), "Skiff: {", "Skiff: { aliases: [Dinghy],");
        sandbox.edit(
            &format!("{side}/fleet/guns.yaml"),
            "Swivel: { shot: 1d6 }",
            "Swivel: { shot: 1d6 }\nNo. 4: { shot: 1d4 }",
        );
    }
    sandbox.write(SHIPS, "use fleet\ncreature \"Gull\" {\n  hull: Dinghy\n  patches: 1\n  gun: No. 4\n}");
    sandbox.edit(HULLS, "Skiff: { aliases: [Dinghy], plating: 1, berths: 2 }\n", "");
    sandbox.edit(GUNS, "No. 4: { shot: 1d4 }\n", "");
    sandbox.edit(RULES, "input patches: integer = 0", "let patches = 0");
    let problems = ["hulls.Skiff", "patches", "guns.No. 4"].map(|cause| json!({"causes": [cause]}));
    let found = diff_with_old(&sandbox, &["--format", "json"]).json();
    assert_holds(&json!(problems), &found["changed"][0]["problems"], "problems");
}
