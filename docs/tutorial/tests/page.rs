//! The code on the tutorial's page is code that is compiled.

fn rust_blocks(page: &str) -> Vec<&str> {
    let blocks = page.split("```").filter(|block| block.starts_with("rust"));
    blocks.filter_map(|block| Some(block.split_once('\n')?.1)).collect()
}

#[test]
fn the_first_block_is_the_engines_doctest_and_the_rest_make_up_this_crate() {
    let blocks = rust_blocks(include_str!("../../tutorial.md"));
    assert_eq!(blocks[..1], rust_blocks(include_str!("../../../engine/README.md")));
    assert_eq!(blocks[1..].join("\n"), include_str!("../src/main.rs"));
}
