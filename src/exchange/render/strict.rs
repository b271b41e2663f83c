//! Catches the misspelt names that Jinja lets pass even when it is strict.

use minijinja::value::{Rest, Value, ValueKind, ValueOrKwargs};
use minijinja::{Environment, Error, ErrorKind, State, filters};

/// Makes each filter that takes an attribute's name refuse one that no item has.
pub fn add_to(environment: &mut Environment) {
    // With whether the attribute may be its first argument, and need not be named.
    let originals = [
        ("map", Value::from_function(filters::map), false),
        ("sort", Value::from_function(filters::sort), false),
        ("unique", Value::from_function(filters::unique), false),
        ("min", Value::from_function(filters::min), false),
        ("max", Value::from_function(filters::max), false),
        ("join", Value::from_function(filters::join), false),
        ("sum", Value::from_function(filters::sum), true),
        ("groupby", Value::from_function(filters::groupby), true),
        ("selectattr", Value::from_function(filters::selectattr), true),
        ("rejectattr", Value::from_function(filters::rejectattr), true),
    ];
    for (name, original, is_positional) in originals {
        environment.add_filter(name, move |state: &mut State, arguments: Rest<ValueOrKwargs>| {
            let mut arguments: Vec<Value> = arguments.0.into_iter().map(Value::from).collect();
            let options = arguments.last().filter(|last| last.is_kwargs());
            let option = |key| options?.get_attr(key).ok().filter(|value| !value.is_undefined());
            let attribute =
                option("attribute").or_else(|| arguments.get(1).filter(|_| is_positional).cloned());
            if let Some(paths) = attribute.as_ref().and_then(Value::as_str)
                && option("default").is_none()
            {
                // The items may be of a kind that can be gone through only once.
                let items: Vec<Value> = state.apply_filter("list", &arguments[..1])?.try_iter()?.collect();
                paths.split(',').try_for_each(|path| require(&items, path.trim()))?;
                arguments[0] = items.into();
            }
            original.call(state, &arguments)
        });
    }
}

fn require(items: &[Value], path: &str) -> Result<(), Error> {
    let step =
        |value: Value, key: &str| value.get_item(&key.parse::<usize>().map_or(key.into(), Value::from));
    let has_it =
        |item: &Value| path.split('.').try_fold(item.clone(), step).is_ok_and(|it| !it.is_undefined());
    if items.is_empty() || items.iter().any(has_it) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::UndefinedError, format!("no item has `{path}`")))
}

/// Refuses to print a list or a map that was made with a misspelt name in it.
pub fn check_inside(value: &Value, depth_left: usize) -> Result<(), Error> {
    match value.kind() {
        _ if depth_left == 0 => Ok(()),
        ValueKind::Seq => value.try_iter()?.try_for_each(|item| check_item(&item, depth_left)),
        ValueKind::Map => {
            value.try_iter()?.try_for_each(|key| check_item(&value.get_item(&key)?, depth_left))
        }
        _ => Ok(()),
    }
}

fn check_item(item: &Value, depth_left: usize) -> Result<(), Error> {
    if item.is_undefined() {
        Err(ErrorKind::UndefinedError.into())
    } else {
        check_inside(item, depth_left - 1)
    }
}
