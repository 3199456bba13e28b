//! Addresses as players type them. None is looked up.

use bb_engine::backend::udp::Address;

#[test]
fn an_address_is_read_however_it_is_typed_or_refused_with_the_cause() {
    let guest = |text| Address::parse(text, None, 7845);
    let host = |text| Address::parse(text, Some("0.0.0.0"), 7845);
    let at = |machine: &str, port| Ok(Address(machine.into(), port));
    assert_eq!(guest(" 127.0.0.1 "), at("127.0.0.1", 7845));
    assert_eq!(guest("127.0.0.1 : 90"), at("127.0.0.1", 90));
    assert_eq!(guest("127.0.0.1 90"), at("127.0.0.1", 90));
    assert_eq!(guest("Den-PC.local:90"), at("Den-PC.local", 90));
    assert_eq!(guest("[::1]:90"), at("::1", 90));
    for text in ["::1", "[::1]"] {
        assert_eq!(guest(text), at("::1", 7845));
    }
    assert_eq!(host("90"), at("0.0.0.0", 90));
    assert_eq!(host(":90"), at("0.0.0.0", 90));
    assert_eq!(host(""), at("0.0.0.0", 7845));
    for text in ["", "90", "127.0.1", "127.0.0.256", "127,0,0,1", "udp://den:90"] {
        assert!(guest(text).unwrap_err().starts_with("An address"), "{text}");
    }
    for text in ["0", "65536", "127.0.0.1:", "127.0.0.1:x"] {
        assert!(host(text).unwrap_err().starts_with("A port"), "{text}");
    }
}
