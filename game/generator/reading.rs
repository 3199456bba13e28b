//! Reading a sentence: its words, and which of them a "no", a "very" or a number applies to.

use super::lexicon::{Sense, senses};
use super::wish::Amount;

/// A "no" or a number is forgotten after this many unknown words.
const PATIENCE: usize = 3;

/// What a word says, in its place in a sentence.
#[derive(Clone, Copy)]
pub(crate) struct Mention {
    pub sense: Sense,
    pub is_denied: bool,
    pub is_stressed: bool,
    pub amount: Amount,
}

#[derive(Clone, Copy, PartialEq)]
enum Denial {
    None,
    /// A "no" that waits for its word.
    Open,
    /// It has found a kind, and would go on after "or".
    Met,
    /// It goes on to the next word, if that is a kind.
    Carried,
}

/// All that a text says, in order.
pub(crate) fn mentions(text: &str) -> Vec<Mention> {
    // Through capitals, as the sentence's letters go, so that letter case never matters.
    let text = text.to_uppercase().to_lowercase().replace(['\'', '’'], "");
    let mut all = Vec::new();
    for clause in text.split(['.', ';', ':', '!', '?', '(', ')']) {
        let spaced = clause.replace(',', " , ");
        let words = spaced.split(|c: char| !c.is_alphanumeric() && c != ',');
        read(&Vec::from_iter(words.filter(|word| !word.is_empty())), &mut all);
    }
    all
}

fn read(words: &[&str], all: &mut Vec<Mention>) {
    // A comma carries a "no" on only in a list, as in "no bats, blobs or fish".
    let list_end = words.iter().rposition(|word| ["or", "nor"].contains(word));
    let (mut denial, mut is_stressed, mut amount) = (Denial::None, false, Amount::Some);
    let (mut at, mut unknown) = (0, 0);
    while at < words.len() {
        let (said, length, is_lacking) = term(&words[at..]);
        if words[at] == "," {
            let goes_on = denial == Denial::Met && Some(at) < list_end;
            denial = if goes_on { Denial::Carried } else { Denial::None };
        }
        at += length;
        unknown = if said.is_empty() { unknown + 1 } else { 0 };
        if unknown >= PATIENCE {
            (denial, is_stressed, amount) = (Denial::None, false, Amount::Some);
        }
        match said.first() {
            None => {}
            Some(Sense::Except) if denial == Denial::Met => denial = Denial::None,
            Some(Sense::Not | Sense::Except) => denial = Denial::Open,
            Some(Sense::Or) if denial == Denial::Met => denial = Denial::Carried,
            Some(Sense::Or) => {}
            Some(Sense::Article) if denial == Denial::Open => {}
            Some(Sense::Article | Sense::But) => denial = Denial::None,
            Some(Sense::Very) => is_stressed = true,
            Some(&Sense::Amount(asked)) => {
                // "Not many bats" asks for a few, and "not a single bat" for none.
                let is_few = denial == Denial::Open && asked == Amount::Many;
                amount = if is_few { Amount::Exactly(2) } else { asked };
                if is_few || denial != Denial::Open {
                    denial = Denial::None;
                }
            }
            Some(first) => {
                let is_kind = matches!(first, Sense::Kind(_));
                // In "big bats" the word of size is about the bats, and in "a big bat cave" it is not.
                let plural = words.get(at).filter(|word| word.ends_with('s'));
                let next = plural.and_then(|word| senses(word).first().copied());
                if matches!((first, next), (Sense::Length(_), Some(Sense::Kind(_)))) {
                    continue;
                }
                let is_denied =
                    is_lacking || denial == Denial::Open || denial == Denial::Carried && is_kind;
                all.extend(said.iter().map(|&sense| Mention {
                    sense,
                    is_denied,
                    is_stressed,
                    amount,
                }));
                denial = if is_denied && !is_lacking { Denial::Met } else { Denial::None };
                (is_stressed, amount) = (false, Amount::Some);
            }
        }
    }
}

/// What the first word or phrase says, how many words it is, and whether it is as in "spikeless"
/// or "bat-free".
fn term(words: &[&str]) -> (Vec<Sense>, usize, bool) {
    let phrase = words.get(..2).map_or(Vec::new(), |pair| senses(&pair.join("-")));
    let (said, length) = if phrase.is_empty() { (senses(words[0]), 1) } else { (phrase, 2) };
    if let Some(stem) = words[0].strip_suffix("less").filter(|_| said.is_empty()) {
        return (senses(stem), 1, true);
    }
    let is_free = words.get(length) == Some(&"free")
        && !matches!(words.get(length + 1), Some(&"of" | &"from"))
        && matches!(said.first(), Some(Sense::Kind(_)));
    (said, length + usize::from(is_free), is_free)
}
