fn main() -> std::process::ExitCode {
    plyback::run()
}
