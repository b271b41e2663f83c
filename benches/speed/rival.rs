//! The same rules in Rhai.

use crate::inputs::JSON_LINES;
use crate::monsters::Monster;
use crate::process::Job;
use rhai::{AST, CallFnOptions, Dynamic, Engine, FuncArgs, Scope};
use serde_json::Value;
use std::path::Path;
use std::time::{Duration, Instant};

const RULES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/monster-guide.rhai");

pub struct Rival {
    engine: Engine,
    rules: AST,
    scope: Scope<'static>,
}

/// Hands over a creature with no list built in between.
struct Arguments<'a> {
    monster: &'a Monster,
    wants_stats: bool,
}

/// This program, run again as a whole Rhai process.
pub fn job(folder: &Path) -> Job {
    Job::new(std::env::current_exe().unwrap().to_str().unwrap(), folder, &["--rhai", JSON_LINES])
}

/// Prints how many creatures are legal. Each thread has an engine, as one cannot be shared.
pub fn check(path: &Path) {
    let text = std::fs::read_to_string(path).unwrap();
    let count_legal = |lines: &str| {
        let mut rival = Rival::new();
        lines.lines().filter(|line| rival.is_legal(&serde_json::from_str(line).unwrap())).count()
    };
    let legal = if std::env::var("RAYON_NUM_THREADS").is_ok_and(|threads| threads == "1") {
        count_legal(&text)
    } else {
        let (first, second) = text.split_at(text[..text.len() / 2].rfind('\n').map_or(0, |end| end + 1));
        std::thread::scope(|scope| {
            let other = scope.spawn(|| count_legal(second));
            count_legal(first) + other.join().unwrap()
        })
    };
    println!("{legal}");
}

impl Rival {
    /// The raw engine loads no packages, and still has the operators.
    pub fn new() -> Self {
        let mut engine = Engine::new_raw();
        engine.set_optimization_level(rhai::OptimizationLevel::Full);
        let rules = engine.compile(std::fs::read_to_string(RULES).unwrap()).unwrap();
        Self { engine, rules, scope: Scope::new() }
    }

    /// How long evaluation alone takes, and how many creatures are legal.
    pub fn time_evaluation(&mut self, monsters: &[Monster]) -> (Duration, usize) {
        let start = Instant::now();
        let legal = monsters.iter().filter(|monster| self.is_legal(monster)).count();
        (start.elapsed(), legal)
    }

    /// Each numeric stat, and `legal`.
    pub fn stats(&mut self, monster: &Monster) -> Value {
        let json =
            |value: Dynamic| value.as_int().map_or_else(|_| value.as_bool().unwrap().into(), Value::from);
        let stats: rhai::Map = self.call(Arguments { monster, wants_stats: true });
        stats.into_iter().map(|(name, value)| (name.to_string(), json(value))).collect()
    }

    fn is_legal(&mut self, monster: &Monster) -> bool {
        self.call(Arguments { monster, wants_stats: false })
    }

    fn call<T: Clone + 'static>(&mut self, arguments: Arguments) -> T {
        let options = CallFnOptions::new().eval_ast(false);
        self.engine.call_fn_with_options(options, &mut self.scope, &self.rules, "judge", arguments).unwrap()
    }
}

impl FuncArgs for Arguments<'_> {
    fn parse<A: Extend<Dynamic>>(self, arguments: &mut A) {
        let Monster { template, rank, size, base_speed, spend, .. } = *self.monster;
        let numbers = [template, rank, size, base_speed].into_iter().chain(spend);
        arguments
            .extend(numbers.map(|number| Dynamic::from_int(number as i64)).chain([self.wants_stats.into()]));
    }
}
