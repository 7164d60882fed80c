//! What `cargo xtask dist` makes for C and Arduino.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use lifelet_tests::output;
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use xtask::dist::{c, c_library, files_in};
use xtask::{host, root};

use super::Project;
use super::toolchains::{PACKAGE, library};

#[test]
#[ignore = "needs the targets of `cargo xtask dist c`"]
fn each_library_has_only_the_interface_and_no_state() {
    let declared = BTreeSet::from_iter(c_library::symbol_names().unwrap());
    assert!(
        declared.contains("lifelet_status_message") && declared.contains("lifelet_hub75_write")
    );
    for (target, _) in c::TARGETS {
        let bytes = fs::read(library(target)).unwrap();
        let members: Vec<_> = ArchiveFile::parse(&*bytes).unwrap().members().flatten().collect();
        let [member] = &members[..] else { panic!("{target} has {} objects", members.len()) };
        let object = object::File::parse(member.data(&*bytes).unwrap()).unwrap();

        // This takes in the undefined symbols too, so there are none.
        let globals = object.symbols().filter(ObjectSymbol::is_global);
        let names: BTreeSet<String> = globals.map(|symbol| symbol.name().unwrap().into()).collect();
        assert_eq!(names, declared, "{target}");
        let is_state = |kind| matches!(kind, SectionKind::Data | SectionKind::UninitializedData);
        assert!(!object.sections().any(|section| is_state(section.kind())), "{target}");
    }
}

#[test]
#[ignore = "needs unzip and the targets of `cargo xtask dist c`"]
fn the_arduino_zip_has_one_folder_with_all_of_the_library() {
    // Both packages are built in one folder, so this waits for the other.
    LazyLock::force(&PACKAGE);
    let project = Project::new();
    let zip = c::build_arduino().unwrap();
    output(project.command("unzip").arg(zip));
    assert_eq!(fs::read_dir(&project.0).unwrap().count(), 1);

    let properties = project.read("lifelet/library.properties");
    assert!(properties.contains(concat!("version=", env!("CARGO_PKG_VERSION"), "\n")));
    for file in ["src/lifelet.h", "examples/ShowOnLeds/ShowOnLeds.ino", "README.md", "LICENSE-MIT"]
    {
        assert!(project.path("lifelet").join(file).is_file(), "{file}");
    }
    project.run("g++ -fsyntax-only -Ilifelet/src lifelet/src/lifelet.hpp");
    for (target, folders) in c::TARGETS {
        for folder in folders {
            let packed = project.path(&format!("lifelet/src/{folder}/liblifelet.a"));
            assert!(fs::read(packed).unwrap() == fs::read(library(target)).unwrap(), "{folder}");
        }
    }
}

#[test]
#[ignore = "needs g++"]
fn an_xtensa_sketch_compiles_only_if_the_package_has_its_library() {
    let project = Project::new();
    let sources = root().join("engine/c/arduino/src");
    for file in files_in(&sources).unwrap() {
        project.write(&file.to_string_lossy(), fs::read(sources.join(&file)).unwrap());
    }
    project.write("sketch.cpp", "#include <lifelet.hpp>");
    let compile = || {
        let sketch = project.path("sketch.cpp");
        project.compiler(&format!("g++ -fsyntax-only -D__XTENSA__ {}", sketch.display()))
    };
    let refusal = String::from_utf8(compile().output().unwrap().stderr).unwrap();
    assert!(refusal.contains("built without the classic ESP32, S2 and S3"), "{refusal}");

    for folder in c::XTENSA_TARGETS.into_iter().flat_map(|(_, folders)| folders) {
        project.write(&format!("{folder}/{}", c_library::FILE_NAME), "");
    }
    output(&mut compile());
}

/// A mock of the part of ESP-IDF's CMake that the component uses.
const ESP_IDF: &str = "set(ESP_PLATFORM 1)\nset(COMPONENT_LIB component)\n\
                       macro(idf_component_register)\nadd_library(component INTERFACE)\nendmacro()";

/// Configures a project that has a package as a subfolder, after some lines of its own.
fn configure(project: &Project, package: &Path, lines: &str) -> Command {
    let text = format!(
        "cmake_minimum_required(VERSION 3.13)\nproject(test C)\n{lines}\n\
         add_subdirectory({} lifelet)\n\
         get_target_property(chosen lifelet::lifelet IMPORTED_LOCATION)\n\
         message(STATUS ${{chosen}})\n\
         add_executable(players {})\n\
         target_link_libraries(players lifelet::lifelet)",
        package.display(),
        root().join("tests/c/players.c").display(),
    );
    project.write("CMakeLists.txt", text);
    project.command("cmake -B build")
}

#[test]
#[ignore = "needs CMake and the targets of `cargo xtask dist c`"]
fn cmake_chooses_the_library() {
    let project = Project::new();
    for (lines, target) in [
        ("set(PICO_PLATFORM rp2040)", "thumbv6m-none-eabi"),
        ("set(PICO_PLATFORM rp2350-arm-s)", "thumbv8m.main-none-eabi"),
        ("set(PICO_PLATFORM rp2350-riscv)", "riscv32imac-unknown-none-elf"),
        (&format!("{ESP_IDF}\nset(IDF_TARGET esp32c3)"), "riscv32imc-unknown-none-elf"),
        ("set(LIFELET_TARGET thumbv7em-none-eabihf)", "thumbv7em-none-eabihf"),
        ("", &host().unwrap()),
    ] {
        let printed = output(&mut configure(&project, &PACKAGE, lines));
        assert!(printed.contains(&format!("/{target}/liblifelet.a")), "{printed}");
    }
    project.run("cmake --build build");
    output(&mut Command::new(project.path("build/players")));

    let refusal = configure(&project, &PACKAGE, "set(IDF_TARGET esp32p4)").output().unwrap().stderr;
    assert!(String::from_utf8(refusal).unwrap().contains("no ready library for the esp32p4"));
}

#[test]
#[ignore = "needs CMake"]
fn cmake_takes_an_xtensa_library_only_if_the_package_has_it() {
    let project = Project::new();
    let script = fs::read(root().join("engine/c/cmake/CMakeLists.txt")).unwrap();
    project.write("package/CMakeLists.txt", script);
    project.write("package/include/lifelet.h", "");
    for (target, chips) in c::XTENSA_TARGETS {
        let chip = chips[0];
        let lines = format!("{ESP_IDF}\nset(IDF_TARGET {chip})");
        let mut cmake = configure(&project, &project.path("package"), &lines);
        let refusal = String::from_utf8(cmake.output().unwrap().stderr).unwrap();
        assert!(refusal.contains(&format!("built without the {chip}.")), "{refusal}");

        let library = format!("package/lib/{target}/{}", c_library::FILE_NAME);
        project.write(&library, "");
        assert!(output(&mut cmake).contains(&library), "{chip}");
    }
}
