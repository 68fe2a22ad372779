//! What a statement says of its answer's order.
//!
//! Freeing the order by mistake passes wrong answers. So only a sentence that is plainly about the
//! answer counts, and any other mention of a free order is left to the person.

/// After "return", these show that "in any order" belongs to some later part of the sentence.
const CLAUSE_WORDS: &str = "to that which who by after before if when where while you we can may \
    with from for and or but not is are";
/// These show that only a part of the answer is free, or only sometimes.
const LIMITING_WORDS: &str =
    "not cannot never if tie ties each within inside inner same equal sorted";
const ANSWER_WORDS: &str = "answer answers output result results solution solutions";
/// The most words that name what is returned.
const LONGEST_OBJECT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Saying {
    Nothing,
    /// Something may be in any order, and perhaps that is the answer.
    Unclear,
    AnswerIsFree,
}

/// `is_in_place` is for a function whose answer is what it leaves in its argument.
pub fn saying_of(statement: &str, is_in_place: bool) -> Saying {
    let text = statement.to_lowercase().replace("n't", " not").replace("n’t", " not");
    // A single line break may be only that of a wrapped sentence.
    let sentences = text.split("\n\n").flat_map(|it| it.split(['.', '!', '?', ';', ':', '。']));
    sentences.map(|it| of_sentence(it, is_in_place)).max().unwrap_or(Saying::Nothing)
}

fn of_sentence(sentence: &str, is_in_place: bool) -> Saying {
    let words: Vec<&str> = sentence
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .collect();
    let find = |phrase: &str| {
        let phrase: Vec<&str> = phrase.split(' ').collect();
        words.windows(phrase.len()).position(|window| window == phrase)
    };
    let is_plain = |words: &[&str]| !words.iter().any(|word| is_among(word, LIMITING_WORDS));
    let any =
        ["in any order", "in arbitrary order", "in an arbitrary order"].into_iter().find_map(find);
    let indifference = ["does not matter", "do not matter", "is not important", "is irrelevant"]
        .into_iter()
        .find_map(find);
    let change = ["elements may be changed", "elements can be changed"].into_iter().find_map(find);

    let is_free = if let Some(start) = any {
        ends_in_returning(&words[..start]) && is_plain(&words)
    } else if let Some(start) = indifference.filter(|_| words.contains(&"order")) {
        starts_with_the_answers_order(&words[..start]) && is_plain(&words[..start])
    } else if change.is_some() && words.contains(&"order") {
        is_in_place && is_plain(&words)
    } else if sentence.contains("任意顺序") {
        words.concat().contains("任意顺序返回")
    } else if find("any order").is_some() {
        false
    } else {
        return Saying::Nothing;
    };
    if is_free { Saying::AnswerIsFree } else { Saying::Unclear }
}

/// "you may return the list of pairs", "they can be returned" or "the answer can be".
fn ends_in_returning(words: &[&str]) -> bool {
    let is_clause = |word: &&str| {
        is_among(word, CLAUSE_WORDS)
            || word.ends_with("ed")
            || word.ends_with("ing") && *word != "string"
    };
    match words {
        [.., "be", "returned"] => true,
        [.., subject, "can" | "may", "be"] | [.., subject, "can" | "may", "be", "given"] => {
            is_among(subject, ANSWER_WORDS)
        }
        _ => words.iter().rposition(|word| *word == "return").is_some_and(|verb| {
            let object = &words[verb + 1..];
            object.len() <= LONGEST_OBJECT && !object.iter().any(is_clause)
        }),
    }
}

/// "the order of the output" or "the output order", as the sentence's first talk of an order.
fn starts_with_the_answers_order(words: &[&str]) -> bool {
    let Some(order) = words.iter().position(|word| *word == "order") else { return false };
    let is_filler = |word: &&&str| is_among(word, "of in the your elements values items final");
    let after = words[order + 1..].iter().find(|word| !is_filler(word));
    let mut neighbours = words[..order].last().into_iter().chain(after);
    neighbours.any(|word| is_among(word, ANSWER_WORDS) || *word == "returned")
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
                "The words may be returned in any order.",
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
