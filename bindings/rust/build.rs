//! Builds libpairlane with CMake, or finds an installed one, and links it statically.

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn setting(name: &str) -> Option<String> {
    println!("cargo:rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn run(cmake: &mut Command) -> Result<()> {
    // Cargo shows standard error apart from the rest, and there CMake names what is missing.
    let output = cmake
        .output()
        .map_err(|error| format!("cannot run cmake ({error}); install the package cmake"))?;
    if output.status.success() {
        return Ok(());
    }
    println!("{}", String::from_utf8_lossy(&output.stdout));
    Err(String::from_utf8_lossy(&output.stderr).into())
}

/// Returns the library's pkg-config file. The build is optimised whatever Cargo's profile is, and
/// is not left to the `cmake` crate, which would replace the flags that the kernels are tuned for.
fn build_from_source() -> Result<String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("library");
    println!("cargo:rerun-if-changed={}", source.display());
    if env::var("TARGET")? != env::var("HOST")? && setting("CMAKE_TOOLCHAIN_FILE").is_none() {
        return Err("to cross-compile, set CMAKE_TOOLCHAIN_FILE".into());
    }
    let prefix = PathBuf::from(env::var("OUT_DIR")?);
    let build = setting("PAIRLANE_BUILD_DIR").map_or(prefix.join("build"), PathBuf::from);

    run(Command::new("cmake")
        .arg("-S")
        .arg(&source)
        .arg("-B")
        .arg(&build)
        .args(["-DPAIRLANE_BUILD_PROGRAM=OFF", "-DCMAKE_INSTALL_LIBDIR=lib"])
        .args(setting("CMAKE_ARGS").unwrap_or_default().split_whitespace()))?;
    run(Command::new("cmake")
        .arg("--build")
        .arg(&build)
        .args(["--parallel", &env::var("NUM_JOBS")?]))?;
    run(Command::new("cmake")
        .env_remove("DESTDIR")
        .arg("--install")
        .arg(&build)
        .arg("--prefix")
        .arg(&prefix))?;
    Ok(format!("{}/lib/pkgconfig/pairlane.pc", prefix.display()))
}

fn link() -> Result<()> {
    let package = match setting("PAIRLANE_USE_INSTALLED").as_deref() {
        None | Some("0") => build_from_source()?,
        Some(_) => "pairlane".to_owned(),
    };
    let library = pkg_config::Config::new().statik(true).cargo_metadata(false).probe(&package)?;
    for folder in library.link_paths {
        println!("cargo:rustc-link-search=native={}", folder.display());
    }
    for name in library.libs {
        let kind = if name == "pairlane" { "static" } else { "dylib" };
        println!("cargo:rustc-link-lib={kind}={name}");
    }
    Ok(())
}

fn main() -> ExitCode {
    match link() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
