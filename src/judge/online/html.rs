//! The text in a judge's HTML.

use scraper::{ElementRef, Html, Selector};

pub fn select<'a>(page: &'a Html, selector: &str) -> Vec<ElementRef<'a>> {
    page.select(&Selector::parse(selector).expect("a valid selector"))
        .collect()
}

/// The words of the first element that `selector` finds, if it has any.
pub fn first_words(page: &Html, selector: &str) -> Option<String> {
    select(page, selector)
        .first()
        .map(words_of)
        .filter(|words| !words.is_empty())
}

/// Returns the element's text with its spaces unchanged, as in a `<pre>`.
pub fn text_of(element: &ElementRef) -> String {
    element.text().collect()
}

/// Returns the element's text as one line.
pub fn words_of(element: &ElementRef) -> String {
    text_of(element)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// A piece of HTML as one line of text.
pub fn words(html: &str) -> String {
    words_of(&Html::parse_fragment(&html.replace("<br", " <br")).root_element())
}

pub fn next_element<'a>(element: &ElementRef<'a>) -> Option<ElementRef<'a>> {
    element.next_siblings().find_map(ElementRef::wrap)
}
