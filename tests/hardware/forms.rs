//! Reads a target's sheet: the forms of its instructions, and the code that goes around them.
//!
//! A line `== name` starts a section, and `;` parts instructions. In the section `forms`, each line stands for every
//! choice from its groups `<a|b>`. The groups that are written `<=a|b>` all make the same choice. A line `flags: ...`
//! names the conditions that the forms after it define.

use crate::random::Random;
use std::collections::HashMap;

#[derive(Clone)]
pub struct Form {
    pub instructions: Vec<String>,
    conditions: &'static str,
}

pub struct Sheet {
    sections: HashMap<&'static str, String>,
    pub forms: Vec<Form>,
}

/// `tied` is the choice that the tied groups have made.
fn expand(line: &str, tied: Option<usize>) -> Vec<String> {
    let Some((before, rest)) = line.split_once('<') else { return vec![line.to_owned()] };
    let (group, after) = rest.split_once('>').expect("a group is closed");
    let is_tied = group.starts_with('=');
    let choices = group.trim_start_matches('=').split('|').enumerate();
    let choices = choices.filter(|(index, _)| !is_tied || tied.is_none_or(|tied| tied == *index));
    let tails = |(index, choice)| {
        expand(after, if is_tied { Some(index) } else { tied })
            .into_iter()
            .map(move |tail| format!("{before}{choice}{tail}"))
    };
    choices.flat_map(tails).collect()
}

impl Sheet {
    pub fn parse(text: &'static str) -> Sheet {
        let (mut sheet, mut section, mut conditions) = (Sheet { sections: HashMap::new(), forms: Vec::new() }, "", "");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
            match (line.strip_prefix("== "), line.strip_prefix("flags:")) {
                (Some(name), _) => section = name,
                (_, Some(names)) => conditions = names,
                _ if section == "forms" => sheet.forms.extend(
                    expand(line, None)
                        .iter()
                        .map(|line| Form { instructions: line.split("; ").map(str::to_owned).collect(), conditions }),
                ),
                _ => *sheet.sections.entry(section).or_default() += &(line.replace("; ", "\n") + "\n"),
            }
        }
        sheet
    }

    pub fn body(&self, form: &Form) -> String {
        let observe = |(index, name): (usize, &str)| {
            self.sections["observe"].replace("CONDITION", name).replace("INDEX", &index.to_string())
        };
        let observed: String = form.conditions.split_whitespace().enumerate().map(observe).collect();
        format!("{}{}\n{observed}{}", self.sections["entry"], form.instructions.join("\n"), self.sections["exit"])
    }

    /// A program that calls so many functions, and prints what each has stored.
    pub fn driver(&self, count: usize) -> String {
        let calls: String =
            (0..count).map(|index| self.sections["call"].replace("NAME", &format!("f{index}"))).collect();
        format!(".globl _start\n_start:\n{}{calls}{}", self.sections["start"], self.sections["stop"])
    }
}

/// The mnemonic, and the operands with their brackets whole.
fn words(instruction: &str) -> Vec<String> {
    let (mnemonic, rest) = instruction.split_once(' ').unwrap_or((instruction, ""));
    let mut depth = 0;
    let parts = rest.split(|character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        character == ',' && depth == 0
    });
    [mnemonic].into_iter().chain(parts.map(str::trim).filter(|part| !part.is_empty())).map(str::to_owned).collect()
}

/// The text with another number in place of one of its own.
fn renumbered(text: &str, random: &mut Random) -> String {
    let is_digit = |index: usize| text.as_bytes().get(index).is_some_and(u8::is_ascii_digit);
    let starts: Vec<usize> = (1..text.len()).filter(|&index| is_digit(index) && !is_digit(index - 1)).collect();
    if starts.is_empty() {
        return text.to_owned();
    }
    let start = random.pick(&starts);
    let (end, power) =
        ((start..).find(|&index| !is_digit(index)).unwrap(), random.pick(&[0, 1, 2, 3, 4, 5, 6, 8, 12, 33]));
    format!("{}{}{}", &text[..start], (1u64 << power) + random.below(3) as u64 - 1, &text[end..])
}

impl Form {
    /// The same instruction with one change, which may take a word from another.
    pub fn damaged(&self, others: &[&Form], random: &mut Random) -> Form {
        let mut own = words(&self.instructions[0]);
        let position = others.iter().position(|other| other.instructions == self.instructions).unwrap();
        let reach = random.pick(&[8, 40, others.len()]);
        let donor = words(&others[(position + random.below(reach)) % others.len()].instructions[0]);
        let (index, given) = (1 + random.below(own.len().max(2) - 1), random.pick(&donor[donor.len().min(2) - 1..]));
        match random.below(8) {
            0 => own[0].clone_from(&donor[0]),
            1 if index < own.len() => _ = own.remove(index),
            2 => own.insert(index, given),
            3..=5 if index < own.len() => own[index] = given,
            _ => own[1..].iter_mut().skip(index - 1).take(1).for_each(|word| *word = renumbered(word, random)),
        }
        Form { instructions: vec![format!("{} {}", own[0], own[1..].join(", "))], conditions: "" }
    }
}
