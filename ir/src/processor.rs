//! The processor to compile for, as llc's `-mcpu` and `-mattr` name it.

use crate::{Attribute, Function, Module};

const CPU: &str = "target-cpu";
const FEATURES: &str = "target-features";

#[derive(Clone, Debug, Default)]
pub struct Processor {
    pub cpu: Option<String>,
    /// Such as `+lse,-neon`.
    pub features: Option<String>,
}

impl Processor {
    /// Writes the choice on every definition, where LLVM looks for it.
    pub fn mark(&self, module: &mut Module) {
        for (key, value) in [(CPU, &self.cpu), (FEATURES, &self.features)] {
            let Some(value) = value else { continue };
            for function in module.functions.values_mut().filter(|function| function.is_definition()) {
                function.attributes.0.retain(|attribute| !matches!(attribute, Attribute::String(old, _) if old == key));
                function.attributes.0.push(Attribute::String(key.into(), Some(value.into())));
            }
        }
    }

    /// What llc compiles a function for: the function's own processor first, and its features before these.
    pub fn for_function(&self, function: &Function) -> Processor {
        let stated = |wanted: &str| {
            function.attributes.iter().find_map(|attribute| match attribute {
                Attribute::String(key, Some(value)) if key == wanted && !value.is_empty() => Some(value.to_string()),
                _ => None,
            })
        };
        let features = stated(FEATURES).into_iter().chain(self.features.clone()).reduce(|a, b| format!("{a},{b}"));
        Processor { cpu: stated(CPU).or_else(|| self.cpu.clone()), features }
    }

    /// Whether a feature is turned on or off. The last mention counts.
    pub fn feature(&self, name: &str) -> Option<bool> {
        let mut mentions = self.features.as_deref()?.rsplit(',').map(str::trim);
        mentions.find(|mention| mention.trim_start_matches(['+', '-']) == name).map(|found| !found.starts_with('-'))
    }
}
