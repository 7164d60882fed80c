//! Tells the kernels when the build is for size, so that they leave out their bulkiest short cuts.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimize_for_size, optimize_for_least_size)");
    let level = std::env::var("OPT_LEVEL").unwrap_or_default();
    if level == "s" || level == "z" {
        println!("cargo::rustc-cfg=optimize_for_size");
    }
    if level == "z" {
        println!("cargo::rustc-cfg=optimize_for_least_size");
    }
}
