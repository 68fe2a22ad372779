//! What a statement says of its answer's order.
//!
//! Freeing the order by mistake passes wrong answers. So only a sentence that is plainly about the
//! answer counts, and any other mention of a free order is left to the person.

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
/// Beside "order", these are worth a hint.
const LOOSE_WORDS: &str =
    "any arbitrary whatever whichever particular matter important irrelevant changed";
/// These show that only a part of the answer is free, or only sometimes.
const LIMITING_WORDS: &str = "if when case otherwise tie ties draw within inside inner matters";
/// What is returned is named without these. With one, the order belongs to some later part.
const LINKING_WORDS: &str = "to that which who by after before where while once until unless as so \
    since through via in on at into over under without upon with from for and or but not is are you \
    we can may each same equal given";
const ANSWER_WORDS: &str = "answer answers output result results solution solutions";
const STAND_INS: &str = "it them they these those list array";
/// The most words that name what is returned.
const LONGEST_NAME: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Saying {
    Nothing,
    /// Something may be in any order, and perhaps that is the answer.
    Unclear,
    AnswerIsFree,
}

/// `is_in_place` is for a function whose answer is what it leaves in its argument.
pub fn saying_of(statement: &str, is_in_place: bool) -> Saying {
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
        .unwrap_or(Saying::Nothing)
}

struct OrderReader<'a> {
    /// The words that earlier sentences have used for what is returned.
    returned: HashSet<&'a str>,
    is_in_place: bool,
}

impl<'a> OrderReader<'a> {
    fn read(&mut self, sentence: &'a str) -> Saying {
        let words = sentence.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        let words: Vec<&str> = words
            .filter(|word| !word.trim_matches('-').is_empty())
            .collect();
        let has = |list: &str| words.iter().any(|word| is_among(word, list));
        let saying = if self.frees_the_answer(&words) && !has(LIMITING_WORDS) {
            Saying::AnswerIsFree
        } else if has("order ordering") && has(LOOSE_WORDS) || sentence.contains("任意顺序") {
            Saying::Unclear
        } else {
            Saying::Nothing
        };
        self.returned
            .extend(words.iter().skip_while(|word| **word != "return"));
        saying
    }

    fn frees_the_answer(&self, words: &[&str]) -> bool {
        // Whatever follows the phrase would be a condition.
        let before = |phrases: &[&'static str]| {
            phrases
                .iter()
                .find_map(|phrase| words.strip_suffix(&Vec::from_iter(phrase.split(' '))[..]))
        };
        if let Some(words) = before(&FREEING_PHRASES) {
            self.ends_in_returning(words)
        } else if let Some(words) = before(&INDIFFERENT_PHRASES) {
            starts_with_the_answers_order(words)
        } else if before(&["elements may be changed", "elements can be changed"]).is_some() {
            self.is_in_place && words.contains(&"order")
        } else {
            words.concat().contains("任意顺序返回")
        }
    }

    /// "return all the pairs", "you may return them", "the pairs can be returned".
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
            // People in a story return things too, but a bare order is given to the solution.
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

fn is_plain_name(words: &[&str]) -> bool {
    let is_verb =
        |word: &str| word.ends_with("ed") || word.ends_with("ing") && !word.ends_with("string");
    words.len() <= LONGEST_NAME
        && !words
            .iter()
            .any(|word| is_among(word, LINKING_WORDS) || is_verb(word))
}

/// "the order of the output" or "the output order", as the sentence's first talk of an order.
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
    use super::{Saying, saying_of};

    fn assert_all(saying: Saying, statements: &[&str]) {
        for statement in statements {
            assert_eq!(saying_of(statement, false), saying, "{statement}");
        }
    }

    #[test]
    fn a_sentence_about_the_answer_frees_it() {
        assert_all(
            Saying::AnswerIsFree,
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
            saying_of("The order of the elements may be changed.", true),
            Saying::AnswerIsFree
        );
    }

    #[test]
    fn any_other_mention_leaves_it_strict() {
        assert_all(
            Saying::Unclear,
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
            Saying::Nothing,
            &["Return them in sorted order. What is left does not matter."],
        );
    }
}
