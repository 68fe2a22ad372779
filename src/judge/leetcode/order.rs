//! Reads whether a statement allows its answer in any order.
//!
//! Allowing any order by mistake would pass wrong answers. So only a sentence that is clearly about
//! the answer counts, and the user decides about any other mention of order.

use std::collections::HashSet;

const FREEING_PHRASES: [&str; 5] = [
    "in any order",
    "in arbitrary order",
    "in an arbitrary order",
    "in no particular order",
    "in whatever order",
];
const INDIFFERENT_PHRASES: [&str; 5] = [
    "does not matter",
    "do not matter",
    "is not important",
    "is irrelevant",
    "can be arbitrary",
];
const CHANGING_PHRASES: [&str; 2] = ["elements may be changed", "elements can be changed"];
/// Words that are worth a hint when they are in a sentence with "order".
const LOOSE_WORDS: &str =
    "any arbitrary whatever whichever particular matter important irrelevant changed";
/// Words that show that any order is allowed only for a part of the answer, or only sometimes.
const LIMITING_WORDS: &str = "if when case otherwise tie ties draw within inside inner matters";
/// Words that are never in the name of the answer. After one, the order is about something else.
const LINKING_WORDS: &str = "to that which who by after before where while once until unless as so \
    since through via in on at into over under without upon with from for and or but not is are you \
    we can may each same equal given";
const ANSWER_WORDS: &str = "answer answers output result results solution solutions";
const STAND_INS: &str = "it them they these those list array";
/// The most words that name what is returned.
const LONGEST_NAME: usize = 8;

/// What a statement says about the order of its answer, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OrderStatement {
    Absent,
    /// Something may be in any order, and perhaps that is the answer.
    Unclear,
    AnyOrder,
}

/// Reads the statement. `is_in_place` is for a function that leaves its answer in an argument.
pub fn read(statement: &str, is_in_place: bool) -> OrderStatement {
    let text = statement
        .to_lowercase()
        .replace("n't", " not")
        .replace("n’t", " not");
    // A single line break may be only that of a wrapped sentence.
    let sentences = text
        .split("\n\n")
        .flat_map(|paragraph| paragraph.split(['.', '!', '?', ';', ':', '。']));
    let mut reader = OrderReader {
        returned: HashSet::new(),
        is_in_place,
    };
    sentences
        .map(|sentence| reader.read(sentence))
        .max()
        .unwrap_or(OrderStatement::Absent)
}

struct OrderReader<'a> {
    /// The words that earlier sentences have used for what is returned.
    returned: HashSet<&'a str>,
    is_in_place: bool,
}

impl<'a> OrderReader<'a> {
    fn read(&mut self, sentence: &'a str) -> OrderStatement {
        let words = sentence.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        let words: Vec<&str> = words
            .filter(|word| !word.trim_matches('-').is_empty())
            .collect();
        let has = |list: &str| words.iter().any(|word| is_among(word, list));
        let said = if self.frees_the_answer(&words) && !has(LIMITING_WORDS) {
            OrderStatement::AnyOrder
        } else if (has("order ordering") && has(LOOSE_WORDS)) || sentence.contains("任意顺序") {
            OrderStatement::Unclear
        } else {
            OrderStatement::Absent
        };
        self.returned
            .extend(words.iter().skip_while(|word| **word != "return"));
        said
    }

    fn frees_the_answer(&self, words: &[&str]) -> bool {
        // A phrase counts only at the end, because words after it would be a condition.
        if let Some(before) = without_ending(words, &FREEING_PHRASES) {
            self.ends_in_returning(before)
        } else if let Some(before) = without_ending(words, &INDIFFERENT_PHRASES) {
            starts_with_the_answers_order(before)
        } else if without_ending(words, &CHANGING_PHRASES).is_some() {
            self.is_in_place && words.contains(&"order")
        } else {
            words.concat().contains("任意顺序返回")
        }
    }

    /// Whether `words` end like "return all the pairs", "you may return them" or "the pairs can be
    /// returned".
    fn ends_in_returning(&self, words: &[&str]) -> bool {
        if let [subject @ .., "can" | "may", "be"]
        | [subject @ .., "can" | "may", "be", "returned" | "given"] = words
        {
            let start = subject
                .iter()
                .rposition(|word| is_among(word, "and that but"));
            let name = &subject[start.map_or(0, |index| index + 1)..];
            return self.is_the_answer(name, words.ends_with(&["returned"]));
        }
        let Some(verb) = words.iter().rposition(|word| *word == "return") else {
            return false;
        };
        match (&words[..verb], &words[verb + 1..]) {
            ([.., "not" | "cannot" | "never"], _) => false,
            // People in a story "may return" things too, but a plain "return" is about the answer.
            ([.., "can" | "may" | "could" | "to" | "must"], name) => self.is_the_answer(name, true),
            (_, name) => is_plain_name(name),
        }
    }

    fn is_the_answer(&self, name: &[&str], is_returned: bool) -> bool {
        let Some(&head) = name.iter().rfind(|word| **word != "themselves") else {
            return false;
        };
        let is_known =
            self.is_in_place || is_among(head, STAND_INS) || self.returned.contains(head);
        is_plain_name(name) && (is_among(head, ANSWER_WORDS) || is_returned && is_known)
    }
}

/// Returns the words before the ending, if `words` end in one of the `phrases`.
fn without_ending<'a, 'w>(words: &'a [&'w str], phrases: &[&'w str]) -> Option<&'a [&'w str]> {
    phrases.iter().find_map(|phrase| {
        let ending: Vec<_> = phrase.split(' ').collect();
        words.strip_suffix(&ending[..])
    })
}

/// Whether `words` only name a thing, as "all the pairs" does, with no verb and no further clause.
fn is_plain_name(words: &[&str]) -> bool {
    let is_verb =
        |word: &str| word.ends_with("ed") || (word.ends_with("ing") && !word.ends_with("string"));
    words.len() <= LONGEST_NAME
        && !words
            .iter()
            .any(|word| is_among(word, LINKING_WORDS) || is_verb(word))
}

/// Whether the first "order" in `words` is as in "the order of the output" or "the output order".
fn starts_with_the_answers_order(words: &[&str]) -> bool {
    let Some(order) = words.iter().position(|word| *word == "order") else {
        return false;
    };
    let is_filler = |word: &&&str| is_among(word, "of in the your elements values items final");
    let after = words[order + 1..].iter().find(|word| !is_filler(word));
    let mut neighbours = words[..order].last().into_iter().chain(after);
    neighbours.any(|word| is_among(word, ANSWER_WORDS) || *word == "returned")
        && !words.contains(&"but")
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

#[cfg(test)]
mod tests {
    use super::{OrderStatement, read};

    fn assert_all(expected: OrderStatement, statements: &[&str]) {
        for statement in statements {
            assert_eq!(read(statement, false), expected, "{statement}");
        }
    }

    #[test]
    fn a_sentence_about_the_answer_frees_it() {
        assert_all(
            OrderStatement::AnyOrder,
            &[
                "Find the pairs. You can return the answer in **any\norder**.",
                "Return the k most frequent elements in any order.",
                "Return the short words. None may come twice, and the words may be returned in any order.",
                "Each item of the result must be unique and you may return the result in any order.",
                "Given a tree, return all root-to-leaf paths in any order.",
                "Return the pairs in no particular order.",
                "The output can be in any order.",
                "The order of the output does not matter.",
                "Notice that the order of the output and the order of the groups doesn't matter.",
                "The output order is not important.",
                "你可以按 任意顺序 返回答案。",
            ],
        );
        assert_eq!(
            read("The order of the elements may be changed.", true),
            OrderStatement::AnyOrder
        );
    }

    #[test]
    fn any_other_mention_leaves_it_strict() {
        assert_all(
            OrderStatement::Unclear,
            &[
                "You can make these moves in any order. Return the scores.",
                "Return the array after applying the operations in any order.",
                "Return the least costs to visit the towns in any order.",
                "Return the scores, visiting the towns in any order.",
                "If there is a tie, return them in any order.",
                "Return the final array once all swaps happen in any order.",
                "You may return the books in any order. Compute the fees.",
                "Return the values in any order such that the even ones come first.",
                "The order of the result matters, but the order of the moves does not matter.",
                "Return two lists. Note that the integers in the lists may be returned in any order.",
                "Any ordering is accepted.",
                "The names within each group can be returned in any order.",
                "You cannot return the answer in any order.",
                "The order of the moves does not matter for the answer.",
                "The order of the elements may be changed.",
            ],
        );
        assert_all(
            OrderStatement::Absent,
            &["Return them in sorted order. What is left does not matter."],
        );
    }
}
