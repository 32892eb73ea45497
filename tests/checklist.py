"""How the scripts beside this one report their checks."""


def report(title: str, checks: dict[str, bool]) -> int:
    """Names each check that failed, and gives the exit status."""
    failed = [name for name, holds in checks.items() if not holds]
    for name in failed:
        print(f"failed: {name}")
    print(f"{title}: {len(checks) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0
